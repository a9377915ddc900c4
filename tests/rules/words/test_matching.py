"""Which texts a query matches, by real SQLite."""

import pytest

from bot.errors import UserError
from bot.rules.words import expression
from tests.rules.words.index import matches, matching


@pytest.mark.parametrize(
    ("query", "wanted", "unwanted"),
    [
        ("matter DARK", "Dark and cold matter", "Dark energy"),
        ("“dark matter” halo", "Halos of dark matter", "Dark and cold matter halos"),
        ('"dark matter', "Matter is dark", "Dark energy"),
        ("the theory of lenses", "Lens theory", "The theory of groups"),
        ("to be", "To be or not", "To do"),
        ("IT security", "Security of IT", "Food security"),
        ('"as" doping', "Doping with As", "Doping with P"),
        ("dark AND matter", "Dark matter", "Dark energy"),
        ("kagome/pressure kagome.metal", "Pressure on a kagome metal", "A kagome metal"),
        ("Noether's theorem", "A Noether theorem", "A theorem"),
        ("GPT-3.5", "On GPT-3.5", "GPT-5 in 3 steps"),
        ("BLACK HOLES", "A black hole", "A black box"),
        ('"online learning"', "On-line learning", "Learning on line graphs"),
        ('"experimental setup"', "An experimental set-up", "An experimental set"),
        ("setup", "Two set-ups", "We set up a model"),
        ("21cm", "The 21 cm line", "21 lines"),
        ("Sgr A*", "Sgr A $^{*}$ flares", "Sgr B is a cloud"),
        ("Halpha", r"H$\alpha$ emission", r"H$\beta$ emission"),
        ("Hα", "Halpha emission", "Alpha decay of H"),
        ("muSR", "A μSR study", "An SR study"),
        ("flagella", "A flagellum", "A flag"),
        ("cilium", "Cilia", "Silica"),
        ("'dark matter'", "Dark matter", "Matter is dark"),
        ("``dark matter'' halo", "A dark matter halo", "Halo matter is dark"),
        ("\"cold 'dark' matter\"", "Cold dark matter", "Dark matter is cold"),
        ("'t Hooft Gauss' law", "Gauss' law after 't Hooft", "Gauss' law"),
        # Operators
        ("quasar -‘weak lensing’", "Weak quasars, strong lensing", "Weak lensing of quasars"),
        ("quasar —lensing", "Quasar winds", "Quasar lensing"),
        ("quasar !lensing", "Quasar winds", "Quasar lensing"),
        ("all:%22dark+matter%22+ANDNOT+all:halo", "Dark matter", "A dark matter halo"),
        ("quasar -lensing", "Quasar winds", "Quasar lensing"),
        ("quasar NOT lens", "Quasar winds", "Quasars as lenses"),
        ("NOT lens quasar", "Quasar winds", "Quasars as lenses"),
        ('quasar ANDNOT "weak lensing"', "Weak quasars, strong lensing", "Weak lensing of quasars"),
        ("quasar AND NOT (lens OR jet)", "Quasar winds", "Quasar jets"),
        ("quasar - lensing", "Quasar lensing", "Quasar winds"),
        ("magnon OR phonon gas", "A magnon gas", "Magnons"),
        ("magnon OR (phonon gas)", "Magnons", "Phonons"),
        ("magnon OR (phonon gas", "A magnon gas", "Magnons"),
        ('"spin ice" OR "spin glass"', "Spin glasses", "Ice, glass and spin"),
        ("SU(2) OR SO(3)", "On $SO(3)$", "SU(3) in 2 steps"),
        ("magnon OR", "Magnons", "Phonons"),
        ("superconduct*", "Superconductivity", "Conduction"),
        ('"neural net*"', "Neural networks", "Networks, neural or not"),
        # Symbols
        ("C++", "Faster C++17 builds", "Vitamin C"),
        ("C++", r"In C\texttt{++}", "The C+ ion"),
        ("C#", r"Tools for C\#", "C++ tools"),
        ("A* search", "A* search", "A search for axions"),
        ("Sgr A*", r"Flares of Sgr~A$^\star$", "Sgr A East"),
        ("C*-algebra", r"On $C^{\ast}$-algebras", "A C-algebra"),
        ("k-means++", "Seeding by $k$-means++", "On k-means"),
        ("Na+", "Na$^+$ ions", "Na atoms"),
        ("Ca2+", "Ca$^{2+}$ waves", "Ca atoms"),
        ("e+e-", "In $e^+e^-$ collisions", "In e p collisions"),
        # Letters
        ("MoS2", "MoS$_2$", "MoSe$_2$"),
        ("Bi2Se3", "Bi$_2$Se$_{3}$", "Bi$_2$Te$_3$"),
        ("H2O", "H₂O", "H₂O₂"),
        ("gamma-ray", "A γ-ray flare", "An X-ray flare"),
        ("α-stable ΛCDM", r"$\alpha$-stable noise in $\Lambda$CDM", r"$\beta$-stable noise in CDM"),
        ("LambdaCDM", "ΛCDM", "CDM"),
        ("epsilon", r"$\varepsilon$-nets", "Nets"),
        ("13CO", "$^{13}$CO lines", "$^{12}$CO lines"),
        ("self-attention", "Self attention", "Attention to the self"),
        ("multimodal", "Multi-modal parsing", "Modal logic for multi-agent parsing"),
        ("inelastic", "In-elastic scattering", "In elastic scattering"),
        ("asymmetric", "Asymmetric matter", "A symmetric matter"),
        ("notable", "Notable results", "We are not able"),
        ("3-5", "In 3-5 steps", "In 35 steps"),
        ('"multimodal pretraining"', "Multi-modal pre-training", "Pre-training, multi-modal"),
        # Numbers
        ('"news"', "Bias in news feeds", "A new bound"),
        ('"galaxy"', "A galaxy", "Galaxies"),
        ("news", "Bias in news feeds", "A new bound"),
        ("new", "A new bound", "Bias in news feeds"),
        ("CMS", "The CMS detector", "A 21 cm signal"),
        ("GPS", "GPS clocks", "A GP prior"),
        ("GP", "Priors for GPs", "On GPS clocks"),
        ("harp", "Two harps", "The HARPS survey"),
        ("loss", "Losses", "Los Alamos"),
        ("plasma", "Plasmas", "Plasmons"),
        ("silica", "Silica", "Silicon"),
        ("optics", "Optics", "The optic nerve"),
        ("basis", "Two bases", "A base"),
        ("universe", "Universes", "A university"),
        # Markup
        ("distillation", r"\textbf{D}istillation", "Parsing"),
        (
            '"fast distillation"',
            r"{\bf F}ast \underline{\textit{D}}istillation",
            "Distillation, fast",
        ),
        ('"red giant"', r"Red \textcolor{blue}{g}iants", r"\textcolor{red}{Giant} planets"),
        ("times", "Hard times", r"3$\times$ faster"),
        ('"fast slow"', r"Fast$\unicode{x2013}$slow", "Slow, fast"),
    ],
)
def test_a_query_matches_what_its_writer_meant(query, wanted, unwanted):
    assert matches(query, wanted)
    assert not matches(query, unwanted)


@pytest.mark.parametrize(
    "spellings",
    [
        *(
            "LLM LLMs",
            "galaxy galaxies",
            "mass masses",
            "gas gases",
            "cache caches",
            "ray rays",
            "epoch epochs",
        ),
        *("bias biases", "lens lenses", "virus viruses", "GPU GPUs", "gpu gpus", "matrix matrices"),
        *(
            "lattice lattices",
            "analysis analyses",
            "box boxes",
            "mesh meshes",
            "phase phases",
            "idea ideas",
        ),
        *(
            "supernova supernovae supernovas",
            "nova novae",
            "nucleus nuclei",
            "torus tori",
            "spectrum spectra",
        ),
        *(
            "criterion criteria",
            "polyhedron polyhedra",
            "automaton automata",
            "index indices indexes",
        ),
        *(
            "vertex vertices",
            "axis axes",
            "corpus corpora",
            "schema schemata",
            "sheaf sheaves",
            "halo haloes",
        ),
        *(
            "maximum maxima",
            "equilibrium equilibria",
            "continuum continua",
            "movie movies",
            "tableau tableaux",
        ),
        r"MoS2 MoS₂ MoS$_2$ MoS$_{2}$ $\mathrm{MoS}_2$ \ce{MoS2} MoS\textsubscript{2} MoS_2 MoS${}_{\rm2}$",
        r"gamma-ray γ-ray $\gamma$-rays",
        r"Schrodinger Schrödinger Schr\"odinger Schr\"{o}dinger",
        r"Orsted Ørsted {\O}rsted",
        r"Lukasiewicz Łukasiewicz \L{}ukasiewicz",
        *("Gauss Gauß", "Istanbul İstanbul", "field ﬁeld"),
        *(
            "multimodal multi-modal multi‐modal",
            "dataset data-sets",
            "xray X-ray",
            "online on-line",
        ),
        *(
            "coauthor co-authors",
            "GPT4 GPT-4",
            "COVID19 COVID-19",
            "setup set-up",
            "nonlinear non-linear",
        ),
        *("spacetime space-time", "finetuning fine-tuning", "setups set-up", "plugin plug-in"),
    ],
)
def test_each_spelling_finds_the_others(spellings):
    for query in spellings.split():
        for text in spellings.split():
            assert matches(query, f"About {text} here"), (query, text)


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("ti:foam", {0}),
        ("abs:foam", {1}),
        ("all:foam", {0, 1}),
        ('ti:(foam OR "spin ice") -abs:glass', {1}),
        ("ti:foam ANDNOT abs:ice", {0}),
    ],
)
def test_a_field_narrows_the_search(query, hits):
    assert matching(expression(query), [("Foam", "On glass."), ("Spin ice", "On foam.")]) == hits


def test_order_case_and_number_do_not_make_another_query():
    assert expression("Halos, dark -b NOT c") == expression("-c dark halo -b")
    assert expression("supernova") == expression("Supernovae")


@pytest.mark.parametrize("query", ["cs.CL", "foam hep-th", "Cat:cs.CL"])
def test_a_category_typed_as_a_word_names_the_option(query):
    with pytest.raises(UserError, match="`category` option"):
        expression(query)
