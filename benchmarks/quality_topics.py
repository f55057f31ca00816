"""The topics of the quality benchmark, by the start of a corpus's name. None was tuned to."""

TOPICS = {
    "reuters": "oil wheat gold coffee bank inflation japan brazil merger strike sugar steel "
    "dividend tariff shipping unemployment",
    "reuters labels": " ".join(
        f"topics:{label}"
        for label in [
            "earn",
            "acq",
            "money-fx",
            "crude",
            "grain",
            "trade",
            "interest",
            "ship",
            "wheat",
            "corn",
            "sugar",
            "coffee",
            "gold",
            "cocoa",
            "cpi",
            "gnp",
        ]
    ),
    "sotu": "economy terror china tax education health energy navy railroad slavery immigration "
    "indian tariff mexico crime farm",
    "ungdc": "economy terror china climate apartheid nuclear debt refugee palestine women drug "
    "poverty colonial health food ocean",
    "asrs": "runway weather smoke fuel engine passenger altitude tower turbulence fatigue "
    "maintenance drone taxi landing radio door",
}
