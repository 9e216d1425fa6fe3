"""The detector of Zhao et al. (2024), section 4, and the training loop that it runs on.

`backbone`, `batching`, `calibration`, `checkpoints`, `fitting` and `hardware` know nothing of
Chinese, of the seven answers or of the heads, so another network can be trained on them.
"""
