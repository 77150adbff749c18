"""Model-written topics, and a way to name them as they are laid down."""

import numpy as np

import crosstopic
from crosstopic.naming.topics import name_topics
from crosstopic.progress import silent

BROKEN = [
    "The app does not work",
    "App does not work since Monday",
    "This app doesn't work on my tablet",
    "Sadly the app does not work at all",
    "The app never works when I need it",
    "One star, the app does not work",
]
WORKING = [
    "The app works perfectly",
    "App works fine for me",
    "This app works well on my tablet",
    "Happily the app works every time",
    "The app always works when I need it",
    "Five stars, the app works great",
]
KAPUTT = [
    "Die App funktioniert nicht",
    "Seit Montag funktioniert die App nicht",
    "App funktioniert leider nicht mehr",
    "Ein Stern, die App funktioniert nicht",
    "Die App funktioniert überhaupt nicht",
]
LATE = [
    "Das Paket kam eine Woche zu spät",
    "Die Lieferung hat ewig gedauert",
    "Meine Bestellung wurde viel zu spät geliefert",
    "Der Liefertermin wurde schon wieder verschoben",
    "Drei Wochen auf das Paket gewartet",
]
SHIPPING = [
    "Die Lieferung kam am Dienstag",
    "Meine Bestellung wurde beim Nachbarn abgegeben",
    "Der Kurier bringt die Lieferung bis zur Tür",
    "Wann erfolgt die Lieferung an die Packstation?",
    "Der Versand dauert drei Werktage",
    "Die Lieferung lässt sich online verfolgen",
]
SPORT = [
    "Lakers pick a guard in the NBA draft",
    "NBA draft: who goes first?",
    "Striker scores twice as United win the derby",
    "Top seed out of Wimbledon in straight sets",
    "England collapse on day two of the test match",
    "Ferrari driver takes pole position in Monza",
    "Kenyan runner breaks the marathon record",
    "Late try gives Wales the rugby title",
    "Rookie leads the golf open after two rounds",
    "Boxer keeps her belt with a knockout",
]
ODDS = [
    "Knead the dough for ten minutes",
    "The senate delayed the vote",
    "Saturn has rings of ice",
    "My printer is out of toner",
    "A sonnet has fourteen lines",
    "Mortgage rates rose again",
    "Penguins huddle for warmth",
    "The bridge was built by the Romans",
    "Wear sunscreen on dry skin",
    "The goalkeeper was sent off",
]
PRAISE = (
    ["Great", "Really great", "Just great, thanks", "All great"],
    ["Excellent", "Simply excellent", "Excellent, very happy", "Truly excellent"],
)


def named(*topics, **settings):
    """The clusters for topics that the test lays down, in that order."""
    result = crosstopic.cluster([text for topic in topics for text in topic], k=1, **settings)
    features, of_rows = result.features(), [n for n, topic in enumerate(topics) for _ in topic]
    assignments = np.array(of_rows)[features.corpus.rows]
    clusters = name_topics(assignments, features, result.settings, silent)[1]
    return sorted(clusters, key=lambda cluster: min(cluster.members))


def wording(cluster):
    return [cluster.label, *cluster.alternatives, *cluster.keywords]
