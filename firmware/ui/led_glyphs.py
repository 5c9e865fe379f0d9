"""The 8x8 pictures for the LED reels. A glyph is 64 letters from `COLOURS`, row by row, with a dot for a dark pixel."""

ROWS = 8
WIDTH = 3 * ROWS  # the columns of all three reels
BLANK = b"." * ROWS * ROWS
COLOURS = {
    "#": (255, 150, 24),  # amber, unless it is tinted
    "r": (255, 0, 0),
    "o": (255, 110, 0),
    "y": (255, 220, 0),
    "g": (0, 255, 30),
    "c": (0, 220, 255),
    "b": (20, 70, 255),
    "p": (255, 30, 170),
    "w": (255, 255, 255),
}


def read_art(names: str, art: str) -> dict[str, list[str]]:
    """The rows of pictures that are drawn side by side, in the order of their names."""
    rows = [line.split() for line in art.strip().splitlines()]
    return {name: [row[column] for row in rows] for column, name in enumerate(names.split())}


def read_glyphs(names: str, art: str) -> dict[str, bytes]:
    return {name: "".join(rows).encode() for name, rows in read_art(names, art).items()}


def tinted(glyphs: bytes, colour: str) -> bytes:
    return glyphs.replace(b"#", colour.encode())


GLYPHS = (
    read_glyphs(
        "0 1 2 3 4 5 6 7 8 9",
        """
        ..####.. ...##... ..####.. ..####.. ....##.. .######. ..####.. .######. ..####.. ..####..
        .##..##. ..###... .##..##. .##..##. ...###.. .##..... .##..... .....##. .##..##. .##..##.
        .##..##. ...##... .....##. .....##. ..####.. .#####.. .##..... .....##. .##..##. .##..##.
        .##..##. ...##... ....##.. ...###.. .##.##.. .....##. .#####.. ....##.. ..####.. .##..##.
        .##..##. ...##... ...##... .....##. .#..##.. .....##. .##..##. ....##.. .##..##. ..#####.
        .##..##. ...##... ..##.... .....##. .######. .....##. .##..##. ...##... .##..##. .....##.
        .##..##. ...##... .##..... .##..##. ....##.. .##..##. .##..##. ...##... .##..##. .....##.
        ..####.. .######. .######. ..####.. ....##.. ..####.. ..####.. ...##... ..####.. ..####..
        """,
    )
    | read_glyphs(
        "a b c d e f g h",
        """
        ........ .##..... ........ .....##. ........ ...###.. ..#####. .##.....
        ........ .##..... ........ .....##. ........ ..##.##. .##..##. .##.....
        ..####.. .#####.. ..####.. ..#####. ..####.. ..##.... .##..##. .#####..
        .....##. .##..##. .##..##. .##..##. .##..##. .#####.. .##..##. .##..##.
        ..#####. .##..##. .##..... .##..##. .######. ..##.... ..#####. .##..##.
        .##..##. .##..##. .##..... .##..##. .##..... ..##.... .....##. .##..##.
        .##..##. .##..##. .##..##. .##..##. .##..##. ..##.... .##..##. .##..##.
        ..#####. .#####.. ..####.. ..#####. ..####.. ..##.... ..####.. .##..##.
        """,
    )
    | read_glyphs(
        "mug cherry horseshoe seven bell pretzel olive star empty-mug",
        """
        .ww.ww.. ....ggg. ccc..ccc rrrrrrrr ...yy... ........ .......w ...pp... ........
        wwwwww.. ...g.g.. .bb..bb. rrrrrrrr ..yyyy.. .oo..oo. ...gggw. ...pp... g....g..
        y....yww ..g..g.. bb....bb r....rr. .yyyyyy. o..oo..o ..gg..r. pppppppp g....ggg
        yyyyyy.w .g....g. bb....bb ....rr.. .yyyyyy. o..oo..o .ggg..g. .pppppp. g....g.g
        yyyyyy.w rrr..rrr bb....bb ...rrr.. .yyyyyy. o.o..o.o .gggggg. ..pppp.. g....g.g
        yyyyyyww rrr..rrr bbb..bbb ..rrr... oooooooo .o....o. .ggggg.. .pppppp. g....ggg
        oooooo.. rrr..rrr .bbbbbb. ..rrr... oooooooo o.oooo.o .wggg... .pp..pp. g....g..
        .oooo... ........ ..bbbb.. ..rrr... ...rr... ........ w....... pp....pp .gggg...
        """,
    )
    | read_glyphs(
        "M O E ? - ! cross versus wrench",
        """
        ##....## .######. .####### ..####.. ........ ...##... ##....## ........ ....##..
        ###..### ##....## .##..... .##..##. ........ ...##... ###..### ........ ...##...
        ######## ##....## .##..... .....##. ........ ...##... .######. ........ ...##..#
        ##.##.## ##....## .#####.. ....##.. ..####.. ...##... ..####.. ..#...#. ...#####
        ##....## ##....## .##..... ...##... ..####.. ...##... ..####.. ..#...#. ..#####.
        ##....## ##....## .##..... ...##... ........ ........ .######. ...#.#.. .###....
        ##....## ##....## .##..... ........ ........ ...##... ###..### ....#... ###.....
        ##....## .######. .####### ...##... ........ ...##... ##....## ........ ##......
        """,
    )
)

# Two of these fit one module.
NARROW_DIGITS = read_art(
    "0 1 2 3 4 5 6 7 8 9",
    """
    ### .#. ### ### #.# ### ### ### ### ###
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ..# ..# #.# #.. #.. ..# #.# #.#
    #.# .#. ### ### ### ### ### ..# ### ###
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..#
    ### ### ### ### ..# ### ### .#. ### ###
    """,
)


def spell(*names: str) -> bytes:
    return b"".join(GLYPHS[name] for name in names)


def number(value: int) -> bytes:
    """Up to two digits in one module."""
    if value < 10:
        return GLYPHS[str(value)]
    tens, units = (NARROW_DIGITS[digit] for digit in str(min(value, 99)))
    return "".join(f"{left}.{right}." for left, right in zip(tens, units, strict=True)).encode()
