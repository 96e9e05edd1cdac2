"""What the board shows and no rule uses, in degrees east and north."""

from collections.abc import Sequence

Degrees = tuple[float, float]
Line = Sequence[Degrees]

# Where areas lie too close together for a route to show between them, they are drawn apart.
DISPLACED: dict[str, Degrees] = {
    "Samnium": (14.72, 41.6),
    "Capua": (13.82, 41.38),
    "Neapolis": (14.42, 40.76),
    "Rhegium": (16.02, 38.05),
    "Messana": (15.14, 38.1),
    "Utica": (9.72, 37.17),
    "Carthage": (10.5, 36.72),
    "Gades": (-6.25, 36.6),
    "Tingis": (-5.85, 35.65),
}

# fmt: off
# What a voyage between two ports curves through, to keep off the land.
SEA_LANES: dict[tuple[str, str], Line] = {
    ("Gades", "Tingis"): [(-6.9, 36.1)],
    ("Gades", "New Carthage"): [(-6.3, 35.92), (-5.2, 35.93), (-4.2, 36.35), (-1.7, 36.35)],
    ("New Carthage", "Saguntum"): [(-0.3, 37.6), (0.8, 38.8)],
    ("Saguntum", "Tarraco"): [(1.1, 40.2)],
    ("Tarraco", "Emporiae"): [(2.3, 40.95), (3.8, 41.7)],
    ("Emporiae", "Massilia"): [(3.7, 42.9), (4.6, 43.1)],
    ("Massilia", "Genua"): [(5.7, 42.8), (6.8, 42.9), (8.4, 43.7)],
    ("Genua", "Pisae"): [(9.4, 43.85)],
    ("Pisae", "Rome"): [(10.1, 43.3), (10.8, 42.25), (11.8, 41.8)],
    ("Rome", "Neapolis"): [(12.3, 41.3), (13.4, 40.7)],
    ("Neapolis", "Messana"): [(14.6, 40.0), (15.6, 39.5), (15.5, 38.7)],
    ("Messana", "Rhegium"): [(15.45, 38.6), (15.8, 38.5)],
    ("Rhegium", "Croton"): [(16.7, 37.95), (17.4, 38.7)],
    ("Croton", "Tarentum"): [(17.5, 39.5), (16.95, 40.0)],
    ("Tarentum", "Ariminum"): [
        (17.7, 39.9), (18.5, 39.45), (18.95, 40.3), (17.0, 41.5), (16.3, 42.3), (14.6, 42.7),
        (13.8, 43.9),
    ],
    ("Messana", "Syracuse"): [(15.75, 37.6)],
    ("Messana", "Panormus"): [(14.3, 38.5)],
    ("Panormus", "Lilybaeum"): [(12.9, 38.5), (12.2, 38.25)],
    ("Lilybaeum", "Agrigentum"): [(12.6, 37.25)],
    ("Agrigentum", "Syracuse"): [(14.1, 36.65), (15.3, 36.35), (15.55, 36.75)],
    ("Tingis", "Siga"): [(-5.5, 36.0), (-4.7, 35.5), (-2.9, 35.75)],
    ("Siga", "Iol"): [(-1.2, 35.9), (0.9, 36.8)],
    ("Iol", "Hippo"): [(3.2, 37.2), (6.9, 37.45)],
    ("Hippo", "Utica"): [(8.5, 37.3), (9.3, 37.55)],
    ("Utica", "Carthage"): [(10.45, 37.4)],
    ("Carthage", "Hadrumetum"): [(10.75, 37.2), (11.45, 37.25), (11.3, 36.4)],
    ("Apollonia", "Naupactus"): [(18.95, 40.45), (19.5, 39.3), (20.6, 38.5), (21.2, 38.15)],
    ("Aleria", "Caralis"): [(10.15, 41.0), (10.0, 39.0), (9.45, 38.85)],
    ("Baleares", "Caralis"): [(3.4, 39.1), (8.9, 38.4)],
    ("Massilia", "Pisae"): [(5.6, 42.6), (6.9, 42.65), (9.3, 43.5)],
    ("Massilia", "Aleria"): [(5.5, 42.4), (8.0, 42.6), (9.3, 43.4), (9.9, 42.7)],
    ("Aleria", "Pisae"): [(10.05, 42.4), (9.85, 43.3)],
    ("Aleria", "Rome"): [(11.6, 41.5)],
    ("Caralis", "Neapolis"): [(9.6, 38.75), (11.0, 39.2)],
    ("Lilybaeum", "Carthage"): [(10.9, 37.45)],
    ("Lilybaeum", "Utica"): [(10.4, 37.85)],
    ("Tarentum", "Apollonia"): [(17.5, 39.7), (18.6, 39.2), (19.0, 40.0), (18.9, 40.65)],
    ("Syracuse", "Naupactus"): [(20.4, 37.5), (21.2, 38.1)],
}

# And a march, to keep out of the sea.
COAST_ROADS: dict[tuple[str, str], Line] = {
    ("Tingis", "Siga"): [(-4.9, 34.95), (-2.4, 34.8)],
    ("Saguntum", "Tarraco"): [(0.1, 40.7)],
    ("Massilia", "Genua"): [(6.7, 43.6), (8.1, 44.45)],
    ("Genua", "Pisae"): [(10.0, 44.3)],
    ("Asculum", "Cannae"): [(14.4, 42.15), (15.4, 41.7)],
    ("Croton", "Rhegium"): [(16.35, 38.95)],
    ("Carthage", "Hadrumetum"): [(10.25, 36.2)],
}

_PYRENEES = [
    (-1.8, 44), (-1.8, 43.35), (-1.3, 43.05), (-0.6, 42.8), (0.1, 42.7), (0.7, 42.82), (1.5, 42.6),
    (2.0, 42.4), (2.6, 42.38), (3.4, 42.45),
]
_ALPS = [
    (7.5, 43.3), (7.5, 43.8), (7.6, 44.12), (6.95, 44.3), (7.0, 44.75), (6.65, 45.1), (7.1, 45.3),
    (6.85, 45.8), (7.8, 45.95), (8.4, 46.4),
]

# Each theater's outline, and where its name may stand.
THEATERS: dict[str, tuple[Line, Line]] = {
    "Spain": (
        [(-11, 44), *_PYRENEES, (3.6, 41.5), (0.8, 39.8), (0.8, 38), (-2, 36.2), (-6, 35.95),
         (-11, 36)],
        [(-5.9, 41.3)],
    ),
    "Gaul": (
        [(-6, 48), *_PYRENEES, (6.5, 42.7), *_ALPS, (8.3, 46.7), (7.7, 46.9), (7.5, 48)],
        [(1.9, 45.4)],
    ),
    "Italy": (
        [*_ALPS, (9.4, 46.5), (10.2, 46.4), (11.1, 46.7), (12.3, 46.65), (13.4, 46.5), (13.7, 46.2),
         (13.5, 45.9), (13.6, 45.7), (13, 45), (18.9, 40.5), (18.9, 39), (15.3, 36.3), (11.9, 37.6),
         (10, 42.6), (9.7, 43.5)],
        [(11.5, 45.55), (11.6, 45.9)],
    ),
    "Islands": (
        [(1, 38.4), (1, 39.5), (3, 40.4), (9.3, 43.2), (9.9, 42.5), (10, 38.6)],
        [(6.3, 40.6)],
    ),
    "Africa": (
        [(-11, 35.9), (-6, 35.95), (-2, 36.2), (9.5, 37.7), (11.6, 37.2), (11.6, 33), (-11, 33)],
        [(4.2, 35.1)],
    ),
    "Greece": (
        [(19.1, 41.8), (19.6, 41.85), (20.1, 42.15), (20.6, 41.95), (21.3, 42.2), (22.3, 42.25),
         (22.9, 41.85), (23.5, 41.9), (25, 41.5), (25, 34), (19.1, 38)],
        [(21.3, 41.5)],
    ),
}

# Parts of a theater that `map` shows by name, and the areas at their edges.
PARTS = {
    "North Italy": ("Taurasia", "Cisalpine Gaul", "Asculum", "Rome"),
    "South Italy": ("Rome", "Asculum", "Tarentum", "Rhegium"),
    "Sicily": ("Lilybaeum", "Rhegium", "Syracuse"),
}

# Land that is tinted with an area, though another lies nearer.
OUTLYING: dict[str, Line] = {
    "Caralis": [(9.0, 40.6)], "Aleria": [(9.1, 41.9)], "Messana": [(15.2, 37.8)],
}

RANGES: dict[str, Line] = {
    "Alps": [(7.2, 44.05), (6.4, 44.5), (6.6, 45.6), (8.2, 46.25), (10.4, 46.35), (13.4, 46.55)],
    "Outer Alps": [(5.9, 44.0), (5.9, 45.3), (6.9, 46.3), (9.0, 46.75), (12.6, 46.85)],
    "Pyrenees": [(-1.7, 43.0), (0.5, 42.65), (2.6, 42.4)],
    "Apennines": [(9.3, 44.6), (11.8, 43.95), (13.1, 42.7), (14.1, 41.95)],
    "Lucanian": [(15.0, 41.0), (16.1, 39.8), (16.5, 39.1)],
    "Cantabrian": [(-7.2, 42.9), (-3.6, 43.0)],
    "Iberian": [(-2.0, 41.3), (-0.9, 40.3)],
    "Nevada": [(-4.9, 36.85), (-2.4, 37.25)],
    "Atlas": [(-0.6, 34.9), (2.3, 35.85), (5.2, 36.1)],
    "Pindus": [(20.4, 41.0), (21.0, 39.9), (21.6, 39.0)],
}

WATERS: dict[str, Degrees] = {
    "Mare Ibericum": (3.6, 38.0), "Mare Sardoum": (5.6, 41.6), "Mare Tyrrhenum": (11.9, 40.6),
    "Mare Hadriaticum": (17.6, 42.0), "Mare Ionium": (18.2, 38.3), "Mare Africum": (13.6, 35.3),
}
# fmt: on
