"""A large input, put together from model-written parts."""

import random

SUBJECTS = {
    "bread": "sourdough baguette rye brioche focaccia bagel ciabatta pretzel flatbread croissant loaf crust dough "
    "yeast flour oven bakery toast bun knead",
    "birds": "sparrow heron falcon robin pelican swallow finch owl woodpecker seagull nest feather beak wing "
    "migration chick flock eagle duck songbird",
    "music": "violin trumpet cello oboe flute clarinet harp trombone viola saxophone orchestra melody concerto "
    "chord sonata rhythm symphony choir piano tune",
    "space": "nebula quasar pulsar comet asteroid galaxy supernova exoplanet meteor eclipse orbit telescope moon "
    "cosmos planet astronaut rocket star gravity Saturn",
    "illness": "flu measles asthma diabetes migraine malaria arthritis pneumonia eczema anaemia fever cough "
    "infection doctor vaccine symptom hospital virus therapy nurse",
    "money": "mortgage loan pension savings overdraft dividend interest bond tax annuity bank credit debt "
    "investment salary budget inflation shares insurance cash",
}


def large_input():
    """8,400 texts of five words, and the subject of each."""
    chance, subjects = random.Random(0), sorted(SUBJECTS) * 1400
    return [" ".join(chance.sample(SUBJECTS[subject].split(), 5)) for subject in subjects], subjects
