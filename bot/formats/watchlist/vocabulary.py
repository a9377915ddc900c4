"""Words that show a text not to be a person's name. All are in lower case and without accents."""

from bot.rules.names import vocabulary as names


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that are mostly names in a list of people (Hall, Field, Page, Will) are in none of the sets.
TITLES = _words("""
    arxiv attendees author authors autoren auteurs autores club colleagues collaborators contacts
    export exported favorite favorites favourite favourites folks follow followed following friends
    group groups gruppe lab labs liste lista meeting members name names participants people person
    persons reading researchers roster scientists seminar speakers subscriptions team tracked
    tracking untitled watch watching watchlist workshop
    alumni professors postdocs students visitors advisors others
""")
INSTITUTIONS = _words("""
    academy affiliation agency center centre centro cern cnrs college corp corporation csail
    deepmind department dept desy division ecole email epfl eth facebook faculty fermilab foundation
    gmbh google hochschule hospital ibm inc infn inria inst institut institute institution instituto
    istituto kaist laboratoire laboratories laboratory llc ltd microsoft mit mpi nasa national
    nvidia nyu observatoire observatory openai politecnico polytechnic polytechnique riken school
    slac society state tech technion technology ucla united univ universidad universidade universita
    universitaet universitat universite universiteit universitet university caltech usa
""")
JOBS = _words("""
    administrator adviser advisor alumna alumnus assistant associate candidate collaborator
    coordinator developer director doctoral emeritus engineer fellow founder graduate intern
    investigator lead leader lecturer manager member msc officer phd postdoc postdoctoral principal
    professor researcher scientist secretary staff student supervisor technician undergraduate
    visiting visitor
""")
SUBJECTS = _words("""
    algebra algorithms analysis applied artificial astronomy astrophysics biology chemistry
    computational computer computing condensed cosmology data dynamics economics energy engineering
    experiment experimental geometry gravity information intelligence language learning machine
    materials mathematical mathematics maths matter mechanics methods models networks neural
    neuroscience nuclear optics optimization particle physics processing quantum research robotics
    science sciences statistics studies systems theoretical theory topology vision
""")
DETAILS = TITLES | INSTITUTIONS | JOBS | SUBJECTS
PROSE = _words("""
    about added also are been but check comment comments confidential created dear draft end example
    from generated have hello here ignore important into is maybe misc none not note notes null of
    our please regards remember report see sheet should source subtotal summary tba tbd thanks that
    their these they this those todo total unknown updated was were what when which who with would
    your
""")
ORDINARY = DETAILS | PROSE

# The ordinary words that people are also called: Been Kim, Simon See, Radu State.
ALSO_GIVEN_NAMES = _words("are been engineer mit nasa not research see tech vision")
ALSO_FAMILY_NAMES = _words("""
    are been but check dear end folks from have hello leader lista matter note null our
    person persons reading roster see sheet staff state todo was were with
""")
# These are family names only after a known given name: Evan Center, but Simons Center.
RARE_FAMILY_NAMES = _words("center college engineer fellow member school")
# Beside any of those words, these make a phrase of it: See Below, Further Reading, Ohio State.
PHRASE_WORDS = _words("""
    above academic active additional administrative all appendix attached attachment available
    background baryonic below board class contact core course cover current dark details everyone
    final former front further general instructions key next office online other permanent previous
    project recommended required scientific senior soft solid spring suggested summer support
    teaching technical the weekly winter yet
    monday tuesday wednesday thursday friday
    alabama arizona arkansas ball boise cal california carolina colorado dakota diego florida
    francisco fresno georgia idaho illinois indiana iowa jose kansas kent louisiana mexico
    mississippi missouri montana moscow ohio oklahoma oregon penn pennsylvania petersburg portland
    tennessee texas utah virginia washington wayne wichita
""")
# These are names when capitalised: An Vo, Thanh To, My Thai.
SMALL_WORDS = _words("""
    a am an as ask at be by can do for go he i if in it list me my no on or she so the to we
    will you
""")

# They settle "Ada Brandt, Stanford", which has the shape of "García Márquez, Gabriel".
PLACES = _words("""
    amazon amsterdam anthropic apple australia austria barcelona beijing berkeley berlin bonn boston
    brazil cambridge canada chicago china columbia copenhagen cornell duke edinburgh france geneva
    germany harvard heidelberg imperial india italy japan korea kyoto leiden london madrid meta
    michigan mila montreal munich netherlands oxford paris peking perimeter princeton rome seoul
    singapore sorbonne spain stanford sweden switzerland tokyo toronto tsinghua vienna warsaw
    waterloo weizmann yale zurich
""") | {
    "carnegie mellon",
    "hong kong",
    "johns hopkins",
    "los alamos",
    "new york",
    "tel aviv",
    "uc berkeley",
}

# What a heading or a YAML key says when no people to follow stand under it.
NOT_PEOPLE = _words("""
    affiliation affiliations areas blacklist blocked blocklist categories conferences courses
    exclude excluded feeds fields filters funding ignore ignored institutions interests journals
    keyword keywords links locations muted phrases projects queries search searches software
    sponsors subjects tags terms themes topics universities venues
""")

PARTICLES = (names.PARTICLES - {"mac", "mc"}) | _words("""
    af auf av bij binti d. dell dit e het i in't op t 't ’t te ul ur v. wa y
""")
# The particles that are nobody's family name, as Du and Le are.
NEVER_LAST = _words("da de del della den der dos las los ter van vom von zu zum zur")
SUFFIXES = names.SUFFIXES - {"junior", "júnior"}  # in a list, those may be a rank
