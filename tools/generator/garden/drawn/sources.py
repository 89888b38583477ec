"""The openly licensed art that training borrows, and what each drawing stands for. None of it is in the repository."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Source:
    package: str  # an Iconify set on npm with its version, or a Debian package
    artist: str
    licence: str
    held_out: bool = False  # for validation only: no network trains on this artist


SOURCES = (
    Source("noto@1.2.9", "Google, Noto Emoji", "Apache-2.0"),
    Source("noto-v1@1.2.5", "Google, Noto Emoji", "Apache-2.0"),
    Source("streamline-emojis@1.2.4", "Streamline", "CC-BY-4.0"),
    Source("streamline-plump@1.2.0", "Streamline", "CC-BY-4.0"),
    Source("streamline-ultimate-color@1.2.2", "Streamline", "CC-BY-4.0"),
    Source("mdi@1.2.3", "Pictogrammers", "Apache-2.0"),
    Source("ph@1.2.2", "Phosphor Icons", "MIT"),
    Source("mingcute@1.2.8", "MingCute Design", "Apache-2.0"),
    Source("fa6-solid@1.2.4", "Dave Gandy, Font Awesome", "CC-BY-4.0"),
    Source("hugeicons@1.2.35", "Hugeicons", "MIT"),
    Source("icon-park@1.2.4", "ByteDance, IconPark", "Apache-2.0"),
    Source("openclipart-png", "Open Clip Art Library", "CC0-1.0"),
    Source("fxemoji@1.2.2", "Mozilla, Firefox OS Emoji", "CC-BY-4.0", held_out=True),
    Source("lucide-lab@1.2.3", "Lucide contributors", "ISC", held_out=True),
    Source("tabler@1.2.46", "Paweł Kuna, Tabler Icons", "MIT", held_out=True),
)

# For each motif, a pattern for whole icon names less their style suffix, and one for paths in the clip art library.
MOTIFS = {
    "berry": (r"strawberry(-\d)?", r"fruit/strawberry"),
    "bloom": (
        r"(cherry-?)?blossom|white-?flower|hibiscus|rosette|sunflower(-\d)?|flower(-\d+|-poppy|-pollen|-stem)?|tulip",
        r"flowers/(daisy|daffodil|fiore|flower[12_]|magnolia-|red_flower|sakura|simple|sun_|dream|full_)",
    ),
    "leaf": (
        r"herb|shamrock|four-?leaf-?clover|leaf(-\d+)?|leaves(-\w+)?|leaf-?fluttering.*|clover|cannabis",
        r"plants/(leaf|shamrock|cannabis)",
    ),
    "sprout": (r"seedling|sprout|plant(-\d+)?", r"plants/reed"),
    "root": (
        r"coral|ginger-root|root-vegetable|leafless-tree|carrot|radish",
        r"ravanello",
    ),
    "figure": (
        r".*statue.*|moy?ai|chess(-(bishop|king|knight|pawn|queen|rook))?|(building-)?monument(-\w+)?|busts?-?in-?silhouette"
        r"|(baby-)?angel(-\d)?|person-(standing|kneeling|walking|in-lotus-position|fencing)|(wo)?man-(dancing|standing)"
        r"|dancer|merperson|mermaid|troll|genie|fairy|ninja|guard|princess|prince|zombie|vampire|superhero|ogre|goblin"
        r"|horse|lion|dragon|cat|dog|rabbit|frog|owl|elephant|gorilla|monkey|unicorn|bear|teddy-bear|snowman|amphora"
        r"|human-(male|female|handsup|greeting)|meditation|user-(tie|ninja|astronaut|secret)|robot|nesting-dolls|trophy",
        r"^people/[^/]*$|animals/(fantasy|dinosaurs)/|mammals/(big_cats|horses|bears|dog)|chess/chesspieces",
    ),
    "gnome": (r"mage|(wo)?man-mage|(man-)?elf|santa-?claus(-\d)?|father-?christmas|mrs-claus", r"santa"),
    "basin": (r"fountain|water-fountain-jet", r"(?!)"),
    "bird": (
        r"(black-)?bird(-\d)?|dove(-?of-?peace)?|duck|baby-?chick|front-?facing-?baby-?chick|parrot|crow|swan",
        r"birds/(uccello|gull|seagull_n|crow|dove|bird_of|gabbiano|puffin|duck_yellow_k)",
    ),
    "hive": (r"honey-?pot|bee-?hive", r"(?!)"),
    "bee": (r"(honey)?bee", r"bugs/bee"),
    "fish": (r"(tropical-?|blow)?fish(-\d|-simple)?|turtle|frog", r"animals/fish/"),
    "lily": (r"lotus|flower-lotus", r"lotas"),
    "oddment": (
        r"mushroom|chair|bench|(deciduous|evergreen)-?tree|wood|shovel|bucket|basket|snail|lady-?beetle|butterfly"
        r"|wheelbarrow|watering-can|fence|lantern|potted-plant|cactus",
        r"plants/(trees/|mushroom|toadstool)|buildings/furniture/",
    ),
}
STYLE_SUFFIX = r"(-(fill|filled|line|outline|solid|remix|bold|thin))?"
