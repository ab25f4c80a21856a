"""How much input is taken on. Each limit is well above real books; see docs/limits.md."""

_KB = 1024
_MB = 1024 * _KB

# Files.
ARCHIVE_DIRECTORY_BYTES = 4 * _MB  # about 40,000 members
CHAPTER_BYTES = 1024 * _MB
RESOURCE_BYTES = 64 * _MB
PACKAGE_BYTES = 4 * _MB
SPINE_ITEMS = 20_000
MHTML_BYTES = 32 * _MB
PATH_CHARACTERS = 4096
FONT_BYTES = 32 * _MB
ALL_FONTS_BYTES = 64 * _MB  # of one document

# Markup.
TAG_CHARACTERS = 16 * _MB  # a `data:` picture of 12 MB
NAME_CHARACTERS = 1000
ATTRIBUTES_CHARACTERS = 128 * _KB  # all of a tag's, apart from a picture's `data:` URL
ALT_CHARACTERS = 10_000
UNSHOWN_CHARACTERS = 4 * _MB  # kept of a comment or script, which may itself be any length
NESTING_DEPTH = 200
SERVER_BLOCK_CHARACTERS = 256 * _KB
SERVER_BLOCK_IN_TAG_CHARACTERS = 1000
TABLE_COLUMNS = 1000

# Styles.
STYLE_SHEET_BYTES = 4 * _MB
STYLE_SHEETS = 200  # in one section
SELECTORS = 60_000  # in a sheet; and a section that has this many takes no further sheet
SELECTOR_CHARACTERS = 1000
SELECTOR_WORK = 2000  # tests made and rules matched, for one element
WAITING_SELECTORS = 500  # groups that ancestors, or earlier siblings, have matched in part
CLASSES = 200  # of one element
FONT_FACES = 2000  # in a sheet
IMPORT_DEPTH = 4
CSS_VALUE_CHARACTERS = 1000  # anything longer is a picture in a data: URL
GENERATED_CHARACTERS = 1000
GENERATED_IN_STRETCH = 64 * _KB  # characters

# What is remembered of a book's structure: checkpoints and style sheets.
SKIM_BYTES = 24 * _MB

# Pictures.
PICTURE_BYTES = 64 * _MB  # of memory, while it is decoded
SVG_BYTES = 8 * _MB
SVG_ELEMENTS = 50_000  # with each `use` counted as what it copies
SVG_DEPTH = 100
SVG_SECONDS = 5  # of CPU time
SVG_OVERRUNS = 2  # drawings on one page that may use all of that
SVG_MEMORY_BYTES = 160 * _MB
SVG_RASTER_PIXELS = 8_000_000  # all the rasters in one SVG, once reduced to its size

# What is gathered from a book.
CONTENTS_ENTRIES = 20_000
TITLE_CHARACTERS = 1000
NOTE_CHARACTERS = 20_000
ARTICLE_EVENTS = 400_000  # about 70 MB as a tree
ARTICLE_CHARACTERS = 400_000

# Requests.
QUERY_CHARACTERS = 1000
REQUEST_BYTES = 4096  # with the newline
CLIENTS = 8

# The disk cache.
CACHE_BYTES = 32 * _MB
CACHE_FILES = 1024
CACHE_ENTRY_BYTES = 64 * _MB  # unpacked

# Collecting.
FETCHED_PAGE_BYTES = 8 * _MB
FETCHED_PICTURE_BYTES = 16 * _MB
ROBOTS_BYTES = 2 * _MB
URL_CHARACTERS = 4000
REDIRECTS = 8
TRIES = 3
CONNECT_SECONDS = 15
SILENCE_SECONDS = 30
DOWNLOAD_SECONDS = 300
WAIT_SECONDS = 300  # that a site may ask for between requests
CONTENTS_PAGES = 200
