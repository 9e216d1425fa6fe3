"""The public Python API: one function for each command, and the types of their results.

`__init__.pyi` lists the names. Each is imported when it is first used, since some need libraries
that take seconds to load.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
