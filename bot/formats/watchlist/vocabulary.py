"""Words that show a text not to be a person's name. All are in lower case and without accents."""

from bot.rules.names import vocabulary as names


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that are also somebody's name (Hall, Field, Page, Berkeley, Will, My) are left out of these four sets.
TITLES = _words("""
    arxiv attendees author authors autoren auteurs autores club colleagues collaborators contacts export exported
    favorite favorites favourite favourites folks follow followed following friends group groups gruppe lab labs
    liste lista meeting members name names participants people person persons reading researchers roster scientists
    seminar speakers subscriptions team tracked tracking untitled watch watching watchlist workshop
    alumni professors postdocs students visitors advisors others
""")
INSTITUTIONS = _words("""
    academy affiliation agency center centre centro cern cnrs college corp corporation csail deepmind department dept
    desy division ecole email epfl eth facebook faculty fermilab foundation gmbh google hochschule hospital ibm inc
    infn inria inst institut institute institution instituto istituto kaist laboratoire laboratories laboratory llc
    ltd microsoft mit mpi nasa national nvidia nyu observatoire observatory openai politecnico polytechnic
    polytechnique riken school slac society state tech technion technology ucla united univ universidad universidade
    universita universitaet universitat universite universiteit universitet university caltech usa
    adviser advisor assistant associate candidate director emeritus engineer fellow lecturer msc phd postdoc
    postdoctoral professor researcher scientist staff student supervisor undergraduate visitor member
""")
SUBJECTS = _words("""
    algebra algorithms analysis applied artificial astronomy astrophysics biology chemistry computational computer
    computing condensed cosmology data dynamics economics energy engineering experiment experimental geometry gravity
    information intelligence language learning machine materials mathematical mathematics maths matter mechanics
    methods models networks neural neuroscience nuclear optics optimization particle physics processing quantum
    research robotics science sciences statistics studies systems theoretical theory topology vision
""")
PROSE = _words("""
    about added also are ask been but check comment comments confidential created dear draft end example from
    generated have hello here ignore important into is list maybe misc none not note notes null of our please regards
    remember report see sheet should source subtotal summary tba tbd thanks that their these they this those todo total
    unknown updated was were what when which who with would your
""") - {"list", "ask"}
# These are names when capitalised: An Vo, Thanh To, My Thai.
SMALL_WORDS = _words("a am an as ask at be by can do for he i if in it list me my no on or she so the to we will you")

# They settle "Ada Brandt, Stanford", which has the shape of "García Márquez, Gabriel".
PLACES = _words("""
    amazon amsterdam anthropic apple australia austria barcelona beijing berkeley berlin bonn boston brazil cambridge
    canada chicago china columbia copenhagen cornell duke edinburgh france geneva germany harvard heidelberg imperial
    india italy japan korea kyoto leiden london madrid meta michigan mila montreal munich netherlands oxford paris
    peking perimeter princeton rome seoul singapore sorbonne spain stanford sweden switzerland tokyo toronto tsinghua
    vienna warsaw waterloo weizmann yale zurich
""") | {"carnegie mellon", "hong kong", "johns hopkins", "los alamos", "new york", "tel aviv", "uc berkeley"}

PARTICLES = (names.PARTICLES - {"mac", "mc"}) | _words("af auf av binti dell e i op t te y")
SUFFIXES = names.SUFFIXES - {"junior", "júnior"}  # in a list, those may be a rank
