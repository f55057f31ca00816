"""Greetings, thanks and sign-offs. They keep company in any mail or talk, whatever its subject."""

_WORDS = {
    "de": "danke dank bitte hallo grüße gruß grüßen",
    "en": "thank thanks please pls plz sorry dear regards cheers sincerely yes let",
    "es": "gracias hola saludos",
    "fr": "merci bonjour cordialement",
    "it": "grazie ciao saluti",
    "nl": "bedankt hallo groeten",
    "pt": "obrigado obrigada olá cumprimentos",
}
COURTESIES = {language: frozenset(words.split()) for language, words in _WORDS.items()}
