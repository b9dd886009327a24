"""Which texts are alike in style, and which words set two authors apart."""

from attribution.methods.style_map.consensus import Consensus, consensus
from attribution.methods.style_map.layout import StyleMap, style_map
from attribution.methods.style_map.sorting import Sorting, sorting
from attribution.methods.style_map.together import together
from attribution.methods.style_map.tree import Tree
from attribution.methods.style_map.zeta import Zeta, zeta

__all__ = [
    "Consensus",
    "Sorting",
    "StyleMap",
    "Tree",
    "Zeta",
    "consensus",
    "sorting",
    "style_map",
    "together",
    "zeta",
]
