from .lists import WordLists, words

WORDS = WordLists(
    connectives=words("pero porque aunque sino mientras excepto"),
    coordinators=words("y pero"),
    discourse_markers=words("pero"),
    complementizers=words("que cuando donde"),
    subordinators=words("porque aunque"),
    lead_ins=words("que cuando donde porque aunque"),
    vague_nouns=words(
        "cosa producto artículo compra vez veces día semana mes meses año estrella problema "
        "experiencia opción momento duda"
    ),
    verdicts=words(
        """
        bien buen bueno buena buenos buenas buenísimo buenísima genial geniales excelente excelentes
        perfecto perfecta perfectos perfectas estupendo estupenda fantástico fantástica maravilloso
        maravillosa increíble correcto correcta mejor encanta encantan encantó encantado encantada
        gusta gustan gustó gustado contento contenta satisfecho satisfecha mal malo mala malos malas
        peor pésimo pésima horrible terrible fatal basura decepción decepcionado decepcionada
        decepcionante recomiendo recomendable recomendado recomendaría comprar comprado gracias
        """
    ),
    intensifiers=words("muy súper super bastante realmente totalmente absolutamente tan"),
)
