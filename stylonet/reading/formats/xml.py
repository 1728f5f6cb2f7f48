"""XML, by its root: TEI, or a transcription of pages."""

from lxml import etree

from stylonet.reading.formats import tei, transcriptions
from stylonet.reading.formats.markup import tag_of
from stylonet.reading.formats.reading import NotProseError, Reading

_READERS = {
    **dict.fromkeys(tei.ROOTS, tei.read),
    "alto": transcriptions.alto,
    "pcgts": transcriptions.page,
}


def read(data: bytes) -> Reading:
    root = _parse(data)
    name = tag_of(root)
    if name not in _READERS:
        raise NotProseError(f"it is XML, but not TEI, ALTO or PAGE: it opens with <{name}>")
    return _READERS[name](root)


class _NoDTD(etree.Resolver):
    """lxml would fetch a DTD even if told not to, once it collects no ids."""

    def resolve(self, _url: str, _id: str, context: object) -> object:
        return self.resolve_string("", context)


def _parse(data: bytes) -> etree._Element:
    def parser(resolve: bool | str) -> etree.XMLParser:
        made = etree.XMLParser(
            resolve_entities=resolve,
            no_network=True,
            collect_ids=False,
            remove_comments=True,
            remove_pis=True,
        )
        made.resolvers.add(_NoDTD())
        return made

    try:
        return etree.fromstring(data.lstrip(), parser("internal"))
    except etree.XMLSyntaxError:  # its entities are declared elsewhere, and stay as they are
        return etree.fromstring(data.lstrip(), parser(False))
