"""Which texts are alike in style, and which words set two authors apart."""

from attribution.methods.style_map.layout import StyleMap, style_map
from attribution.methods.style_map.together import together
from attribution.methods.style_map.tree import Tree
from attribution.methods.style_map.zeta import Zeta, zeta

__all__ = ["StyleMap", "Tree", "Zeta", "style_map", "together", "zeta"]
