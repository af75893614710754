"""ConExp's XML (.cex). Attributes are resolved by identifier, and stored drawings are left alone."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from fcareport.reading.formats.parts import Relation, context_of_lists
from fcareport.reading.notices import Notice
from fcareport.support.messages import InputError, quoted
from fcareport.support.phrases import Phrase

CONEXP = Phrase("ConExp XML")
MEANINGS = Phrase("Yes: each HasAttribute of an object. No: all else.")


def read_cex(text: str) -> list[Relation]:
    try:
        root = ElementTree.fromstring(text.lstrip())
    except DefusedXmlException:
        raise InputError("the file declares XML entities, which are not allowed. Save it again from ConExp.") from None
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise InputError(f"the XML is broken ({cause}). Save it again.", f"line {error.position[0]}") from None
    contexts = root.findall("{*}Contexts/{*}Context")
    if not contexts:
        raise InputError("expected a Context inside ConceptualSystem/Contexts, as ConExp writes it, but found none.")
    return [_relation(element, str(number)) for number, element in enumerate(contexts, 1)]


def _relation(element: Element, name: str) -> Relation:
    where = f"context {name}"
    if element.get("Type", "Binary").lower() != "binary":
        raise InputError(f"expected a binary context, found the type {quoted(element.get('Type', ''))}.", where)
    if element.find("{*}Attributes") is None or element.find("{*}Objects") is None:
        raise InputError("expected the elements Attributes and Objects.", where)
    attributes = element.findall("{*}Attributes/{*}Attribute")
    objects = element.findall("{*}Objects/{*}Object")
    index = {attribute.get("Identifier", "").strip(): m for m, attribute in enumerate(attributes)}
    if len(index) < len(attributes):
        raise InputError("two attributes have the same Identifier.", where)

    def intent(item: Element) -> list[int]:
        identifiers = [has.get("AttributeIdentifier", "").strip() for has in item.findall("{*}Intent/{*}HasAttribute")]
        if lost := [identifier for identifier in identifiers if identifier not in index]:
            raise InputError(f"the object {quoted(_name(item))} has the undeclared attribute {quoted(lost[0])}.", where)
        return [index[identifier] for identifier in identifiers]

    context = context_of_lists(list(map(_name, objects)), list(map(_name, attributes)), map(intent, objects))
    return Relation(CONEXP(), context, (Notice(MEANINGS()),), name=name)


def _name(element: Element) -> str:
    return element.findtext("{*}Name") or ""
