from .lists import WordLists, words

WORDS = WordLists(
    connectives=words("mais car parce sauf tandis"),
    coordinators=words("et mais"),
    discourse_markers=words("mais"),
    subordinators=words("parce qui tandis"),
    vague_nouns=words(
        "chose produit article achat fois jour semaine mois an étoile problème expérience choix"
    ),
    verdicts=words(
        """
        bien bon bonne bons bonnes génial géniale excellent excellente excellents parfait parfaite
        parfaits super top formidable magnifique incroyable correct meilleur meilleure adore aime
        aimé content contente ravi ravie satisfait satisfaite mal mauvais mauvaise pire nul nulle
        horrible terrible médiocre déçu déçue décevant décevante déception recommande déconseille
        éviter fuir acheter acheté merci
        """
    ),
    intensifiers=words("très vraiment assez totalement absolument vivement tellement"),
)
