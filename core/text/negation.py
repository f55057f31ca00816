"""The words that negate what follows them. Each is shown as the key that it is listed under."""

_CONTRACTED = "isn aren wasn weren don doesn didn hasn haven hadn won wouldn can couldn shouldn ain"
_NOT = " ".join(f"{verb}'t {verb}t" for verb in _CONTRACTED.split()).replace(" wont", "")

NEGATIONS = {
    "da": {"ikke": "ikke", "ingen": "ingen intet", "aldrig": "aldrig", "uden": "uden"},
    "de": {
        "nicht": "nicht",
        "kein": "kein keine keinen keinem keiner keines",
        "nie": "nie niemals",
        "ohne": "ohne",
    },
    "en": {"not": f"not n't cannot {_NOT}", "no": "no", "never": "never", "without": "without"},
    "es": {"no": "no", "ningún": "ningún ninguna", "nunca": "nunca", "sin": "sin"},
    "fr": {"pas": "pas", "aucun": "aucun aucune", "jamais": "jamais", "sans": "sans"},
    "it": {"non": "non", "nessun": "nessun nessuna", "mai": "mai", "senza": "senza"},
    "nl": {"niet": "niet", "geen": "geen", "nooit": "nooit", "zonder": "zonder"},
    "no": {"ikke": "ikke", "ingen": "ingen", "aldri": "aldri", "uten": "uten"},
    "pl": {"nie": "nie", "bez": "bez"},
    "pt": {"não": "não", "nenhum": "nenhum nenhuma", "nunca": "nunca", "sem": "sem"},
    "ru": {"не": "не", "нет": "нет", "без": "без"},
    "sv": {"inte": "inte", "ingen": "ingen inget inga", "aldrig": "aldrig", "utan": "utan"},
}
INTENSIFIERS = frozenset(
    ["very", "really", "particularly", "especially", "exactly", "even", "quite", "overly", "ever"]
)
"""A negation passes over these, as it does over stop words."""
ENDS_NEGATION = frozenset(
    ["only", "just", "but", "and", "because", "if", "when", "nur", "aber", "seulement", "solo"]
)
"""*Not only friendly* negates nothing."""
