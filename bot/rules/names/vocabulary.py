"""Words with a special role in a name, in lower case and without dots."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


TITLES = _words("dr dr-ing doctor prof professor mr mrs ms miss mx sir dame")
SUFFIXES = _words("jr sr jnr snr junior júnior ii iii iv")
PARTICLES = _words(
    "al ben bin da dal das de degli dei del dela della dem den der des di do dos du el ibn la las "
    "le lo los mac mc st ten ter van vande vanden vander vom von zu zum zur"
)
# Further words that a name may hold in lower case. They are no part of any key.
JOINING_WORDS = _words("af auf av bij binti d. dell dit e het i op or t 't ’t te ul ur v. wa y")
INSTITUTIONS = _words(
    "academy agency center centre centro cern cnrs college corp corporation csail deepmind "
    "department dept desy division ecole epfl facebook faculty fermilab foundation gmbh google "
    "hochschule hospital ibm inc infn inria inst institut institute institution instituto istituto "
    "kaist laboratoire laboratories laboratory lab labs llc ltd microsoft mpi nvidia nyu "
    "observatoire observatory openai politecnico polytechnic polytechnique riken school slac "
    "society technion technology ucla univ universidad universidade universita universitaet "
    "universitat universite universiteit universitet university caltech"
)
COLLABORATION_WORDS = _words(
    "collaboration collaborations collab collaborators colaboration consortium team teams group "
    "groups project survey experiment committee network initiative collective community alliance "
    "observatory institute laboratory university foundation research contributors developers"
)
# Words that introduce an author without being part of the name.
LEAD_INS = _words("and for on behalf of representing the")
# With a dot, these stand for one letter of another alphabet or one sound: Yu. A. Orlov, Th. Weber.
LONG_INITIALS = _words("ch chr dj dm dz ia iu ja ju kh ph sh th ts ya ye yo yu zh")
# Any other short word without a vowel is a run of initials: TK Ashdown.
VOWELLESS_NAMES = _words("lv mc md ng sk st")
# Korean, Vietnamese, Cantonese and Taiwanese family names. A pinyin syllable needs no entry.
KOREAN_FAMILIES = _words(
    "ahn an bae baek byun cha chang cho choe choi chun chung do go ha han heo hong hwang hyun im "
    "jang jeon jeong jin jo joo jun jung kang kim ko koh koo kwak kweon kwon lee lim min moon na "
    "nam noh oh paik park rhee roh ryu seo seong shim shin sim sohn son song suh sung won woo "
    "yang yeo yi yim yoo yoon yu yun"
)
OTHER_EAST_ASIAN_FAMILIES = _words(
    "bui cheung chiang chien chiu chow duong fong fung goh ho hoang hsiao hsieh hsu hsueh hung "
    "huynh kao kung kuo kwan kwok lam lau leung lyu ng ngo nguyen ong ouyang pham phan teo tran "
    "truong tsai tsang tsao tse tseng vo vu wong yeh yen yeung yip yuen"
)
