"""Small EPUBs, made in memory."""

import io
import zipfile

CONTAINER = '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def members(chapters, files=None, metadata="", manifest="", hrefs=None):
    """`chapters` and `files` are contents by name. A chapter that is `None` is only listed."""
    items = "".join(
        f'<opf:item id="c{n}" href="{href}" media-type="application/xhtml+xml"/>'
        for n, href in enumerate(hrefs or chapters)
    )
    spine = "".join(f'<opf:itemref idref="c{n}" linear="no"/>' for n in range(len(chapters)))
    package = (
        f'<opf:package unique-identifier="id"><opf:metadata>{metadata}</opf:metadata>'
        f"<opf:manifest>{items}{manifest}</opf:manifest><opf:spine>{spine}</opf:spine></opf:package>"
    )
    content = {"book.opf": package} | chapters | (files or {})
    found = {f"OPS/{name}": data for name, data in content.items() if data is not None}
    return found | {"META-INF/container.xml": CONTAINER, "mimetype": "application/epub+zip"}


def epub(*arguments, **options):
    return zipped(members(*arguments, **options))


def encryption(name, algorithm):
    return {
        "META-INF/encryption.xml": "<encryption><e:EncryptedData>"
        f'<e:EncryptionMethod Algorithm="{algorithm}"/><e:CipherData>'
        f'<e:CipherReference URI="OPS/{name}"/></e:CipherData></e:EncryptedData></encryption>'
    }
