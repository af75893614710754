"""Turns an author's Markdown into safe HTML that can use results. `rendering.py` has the steps in their order.

Only checking a claim loads numpy, so that any other edit shows at once.
"""
