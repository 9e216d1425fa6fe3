"""From a few decisions to the whole corpus: drawing samples, and estimating rates from them."""
