"""How often the language of a corpus is named rightly, on the system's translated messages.

    python -m benchmarks.languages [/usr/share/locale]

Each locale with enough messages is one corpus of short texts, and its name is the truth.
"""

import gettext
import random
import re
import sys
from contextlib import suppress
from pathlib import Path

from salton.core.index.build.languages import SAMPLED_DOCUMENTS
from salton.core.text.identification import TEXT_LENGTH, Identifier
from salton.core.text.languages import LANGUAGES, NAMES, VARIETIES

MIN_MESSAGES, MIN_LENGTH = 30, 40


def messages(locale: Path) -> list[str]:
    """Translated sentences, without the lists of countries and the help on options."""
    found = []
    for path in sorted(locale.glob("LC_MESSAGES/*.mo")):
        with suppress(OSError, ValueError, IndexError), path.open("rb") as file:
            catalogue = vars(gettext.GNUTranslations(file))["_catalog"]
            found += [
                re.sub(r"%\S*", "", text)[:TEXT_LENGTH]
                for source, text in catalogue.items()
                if source and text != source and len(text) > MIN_LENGTH and "--" not in text
                if not path.name.startswith("iso")
            ]
    return found


def main(folder: str = "/usr/share/locale") -> None:
    identifier, verdicts = Identifier(), {"supported": [], "recognised": []}
    for locale in sorted(Path(folder).iterdir()):
        code = VARIETIES.get(locale.name, locale.name)
        if code in NAMES and len(texts := messages(locale)) >= MIN_MESSAGES:
            sample = random.Random(0).sample(texts, min(len(texts), SAMPLED_DOCUMENTS))
            found = list(identifier.languages(sample))
            verdicts["supported" if code in LANGUAGES else "recognised"].append(found[0] == code)
            if found != [code]:
                print(f"{locale.name}: {', '.join(found)}")
    for kind, own in verdicts.items():
        print(f"{kind}: {sum(own)} of {len(own)} named rightly")


if __name__ == "__main__":
    main(*sys.argv[1:])
