"""What the readers of XML share."""

from lxml import etree


def plain_parser(huge: bool = False) -> etree.XMLParser:
    """For the parts of a zipped document. It resolves no entities, which could name any file."""
    return etree.XMLParser(resolve_entities=False, huge_tree=huge)


def tag_of(element: etree._Element) -> str:
    """In lower case, since the Text Creation Partnership's are in capitals."""
    return element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else ""
