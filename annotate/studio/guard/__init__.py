"""The guard, which runs inside the Label Studio server as the package `synesth_guard`.

It imports nothing of ours from outside this folder, and runs on any Python that the server does.
Only `conventions` and `wording` can be imported without Django.
"""
