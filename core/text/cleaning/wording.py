"""What mail programs, list servers and writers put around a message, in many languages.

Each value is a pattern that both RE2 and Python read. Case is ignored where they are used.
"""


def _any(*groups: str) -> str:
    return f"(?:{'|'.join(groups)})"


WROTE = _any(
    "wrote|writes|written|says|said|sez|posted|asks|asked|replied|responded|commented",
    "schrieb|schreibt|geschrieben|a .crit|escribi.|escreveu|ha scritto|va escriure|a scris",
    r"schreef|geschreven|skrev|kirjoitti|pisze|napisa.\S*|napsal\S*|nap.sal\S*|írta|yazd.",
    r"пишет|писал\S*|написа\S*|έγραψε|menulis|đã viết|写道|寫道|書きました|작성|כתב|كتب",
)

FROM = _any(
    "from|von|de|da|van|fr.n|fra|od|l.hett.j.|felad.|kimden|от|від|από",
    "发件人|寄件者|差出人|보낸 ?사람",
)
SUBJECT = _any(
    "subject|subj|betreff|objet|sujet|asunto|assunto|oggetto|onderwerp|.mne|aihe|temat|p.edm.t",
    "t.rgy|konu|тема|θέμα|主题|主旨|件名|제목",
)
SENT_OR_TO = _any(
    "sent|to|gesendet|an|envoy.|à|pour|enviad[oa](?: el| em)?|para|inviato|a|verzonden|aan|skickat",
    "sendt|till?|l.hetetty|vastaanottaja|wys.ano|do|komu|odesl.no|отправлено|кому|发送时间|收件人",
    "送信日時|宛先|받는 ?사람",
)
HEADER = _any(
    SUBJECT,
    SENT_OR_TO,
    "date|cc|bcc|importance|attachments|sender|organi[sz]ation|lines|references|keywords|summary",
    "distribution|expires|originator|path|approved|received|status|datum|kopie|fecha|data|dato",
    "kopia?|дата|копия|日期|抄送|날짜",
)
TECHNICAL_HEADER = _any(
    r"x-[\w-]+|content-[\w-]+|nntp-[\w-]+|list-[\w-]+|resent-[\w-]+|message-id|mime-version",
    r"(?:in-)?reply-to|return-path|delivered-to|followups?-to|newsgroups?|news-software|xref",
    r"user-agent|thread-(?:topic|index)|article-i\.d\.|archive-name|last-modified|supersedes",
)

EARLIER_MESSAGE = _any(
    "original (?:message|e-?mail|appointment)|reply message|replied message",
    "urspr.ngliche nachricht|original-?nachricht|(?:message|e-?mail) d.origine|message original",
    "mensaje original|mensagem original|messaggio originale|oorspronkelijk bericht",
    "ursprungligt meddelande|oprindelig meddelelse|opprinnelig melding|alkuper.inen viesti",
    "wiadomo.. oryginalna|oryginalna wiadomo..|p.vodn. (?:zpr.va|e-mail)|исходное сообщение",
    "原始邮件|原始郵件|元のメッセージ|원본 메시지",
)
FORWARDED_MESSAGE = _any(
    "(?:begin |start of )?forwarded (?:message|mail|by )|weitergeleitete nachricht",
    "anfang der weitergeleiteten|message transf.r.|d.but du message (?:r.exp.di.|transf.r.)",
    "(?:inicio del )?mensaje reenviado|mensagem (?:encaminhada|reencaminhada)",
    "(?:inizio )?messaggio inoltrato|(?:begin )?doorgestuurd bericht|vidarebefordrat meddelande",
    "videresendt me|wiadomo.. przekazana|пересылаемое сообщение|转发的?邮件|転送されたメッセージ",
)

_SET_OFF = "in-? ?line|in (?:red|blue|green|bold|caps|capitals)"
ANSWERS_INLINE = (
    r"(?:^|[.!,] |\b(?:my|our|see|some|few|find|added) )(?:answers?|comments|responses?|replies)"
    rf"(?: \w+){{0,3}} (?:below|{_SET_OFF})\b"
    rf"|\b(?:see|answered|replied) (?:below )?(?:{_SET_OFF})\b"
    r"|\bantworten (?:\w+ ){0,2}(?:unten|im text|in rot)"
    r"|\bréponses (?:ci-dessous|dans le texte|en rouge)|\brespuestas (?:abajo|entre líneas|en rojo)"
)
GREETING = _any("hi|hello|hey|dear|hallo|liebe[rs]?|sehr geehrter?|bonjour|hola|olá|hej|beste")
VALEDICTION = _any(
    "(?:with )?(?:my )?(?:very )?(?:best|kind|kindest|warm|warmest|many) (?:regards|wishes|thanks)",
    "regards|rgds|br|best|all the best|cheers|sincerely(?: yours)?|respectfully|warmly|cordially",
    "yours(?: sincerely| truly| faithfully)?|take care|hth|hope (?:this|that|it) helps|tia|thx",
    "(?:thanks|thank you|thanx)(?: (?:so|very) much| a lot| again| all)?(?: in advance)?",
    r"(?:many )?(?:thanks|thank you)(?: in advance)? for (?:your|any|the) (?:help|time|reply)",
    "(?:thanks|thank you) (?:and|&) (?:best |kind )?regards|greetings|peace|ciao",
    "(?:mit )?(?:freundliche|beste|viele|liebe|herzliche|sch.ne)[nm]? gr(?:ü|ue|u)(?:ß|ss)(?:en?)?",
    "gr(?:ü|ue|u)(?:ß|ss)e?|mfg|lg|vg|danke|(?:bien )?cordialement|bien à vous|amicalement|merci",
    "(?:un )?saludos?(?: cordiales)?|atentamente|gracias|atenciosamente|abra.os?|obrigad[oa]",
    "(?:cordiali |distinti )?saluti|grazie|(?:met )?(?:vriendelijke )?groet(?:en|jes)?|mvh",
    "med v[äe]nn?lig h[äi]ls(?:ning|en)|terveisin|pozdrawiam|s pozdravem|с уважением",
)

_DEVICE = _any(
    "iphone|ipad|android|blackberry|samsung|galaxy|huawei|pixel|xperia|outlook|yahoo|gmail|aol",
    "mail|phone|mobile?|tablet|device|smartphone|t.l.phone|m.vil|celular|handy|ger.t",
)
SENT_FROM_DEVICE = _any(
    _any(
        "sent (?:from|via|with|using)|von meinem|gesendet (?:von|mit)|diese nachricht wurde von",
        "envoy. (?:de|depuis|à partir)|enviado (?:desde|do|de)|inviato da|verzonden (?:vanaf|met)",
        "verstuurd vanaf|skickat fr.n|sendt fra|wys.ane z|отправлено (?:с|из)|发自",
    )
    + rf"(?: ?\S+){{0,4}} ?{_DEVICE}.*",
    r"(?:get|download|obtenir|t.l.charge[rz]|obtener) outlook (?:for|pour|para) .*",
    r"outlook f.r (?:ios|android).*",
    "iphoneから送信",
)

PATCH_CREDIT = "(?:signed-off|reviewed|acked|tested|reported|suggested|co-[a-z]+)-by:.*"

NOTICE_LINE = _any(
    r"\[\[(?:alternative|elided) [^\]]*\]\]|\[non-text portions of this message.*",
    r"-+ ?next part ?-+|-+ ?end (?:of )?(?:forwarded|original) .*",
    r"\[(?:cid|image):[^\]]*\]|<<[^<>]*\.\w\w\w\w?>>|\[quoted text hidden\]",
    r"- (?:show|hide) quoted text -|this is a multi-?part message in mime format\.?",
    r"-+begin pgp signed message-+|hash: (?:sha|md5|ripemd)\S*|--=?[_-]*[\w.=+/-]*\d{4}[\w.=+/-]*",
)
EDITORS_MARK = _any(
    r"[\[<(.]+ ?(?:\w+ ){0,4}(?:snip(?:ped)?|deleted|deletia|omitted)[ .]*[\]>)]+",
    r"[-=]{2,} ?(?:(?:begin|end)(?: of)? )?part \d+(?:(?: of |/)\d+)? ?[-=]{2,}",
    r"(?:begin|end)?(?:[-= 8<>]*(?:cut|snip) here)+ ?[-=]{2}[-= 8<>]*",
)
NOTICE_OPENING = _any(
    "an? (?:html|non-text|embedded)[\\w -]* was scrubbed",
    r"(?:\[?(?:caution|warning|external(?: e-?mail| sender)?|attention)\]?\W+)+"
    "this (?:e-?mail|message) (?:originated|came|is|was sent) from (?:outside|an external)",
    r"\[?(?:you don.t|some people who received this message don.t) often get email from",
)
FOOTER_OPENING = _any(
    r"\S+(?: (?:at|using) \S+)? mailing list(?:\s*$| --)|please do read the posting guide",
    "you (?:have )?(?:received|are receiving|.re receiving) this (?:message|e-?mail|mail) because",
    r"to unsubscribe(?: from (?:this|the|these) |[,:]| send| e-?mail| click| visit)",
    r"unsubscribe(?::| here| from this)|to (?:post to|leave) th(?:is|e) \S* ?(?:group|list)\b",
    "to view this discussion|for more options, visit|for additional commands|view this message in",
    r"sent (?:from the|via) \S.* mailing list|reply to this email directly|yahoo! groups links",
    "groups.io links|do you yahoo|view/reply online|to make changes to your subscription",
    "this (?:e-?mail|message) (?:has been|was) (?:checked|scanned) (?:for|by)|no virus found in",
    r"virus-free\. ?www|please consider the environment before|sie erhalten diese nachricht, weil",
    "vous recevez ce message, car|has recibido este mensaje porque",
)

DISCLAIMER_OPENING = _any(
    "(?:legal )?disclaimer|confidentiality (?:notice|note|statement)|(?:important|legal) notice",
    r"(?:this|the (?:information|contents?) [\w ]*this) (?:e-?mail|message|communication)",
    "diese (?:e-?mail|nachricht)|ce (?:message|courriel)|este (?:mensaje|correo)|esta mensagem",
)
# A legal disclaimer speaks of the wrong reader, and of secrecy or of what that reader must do.
WRONG_READER = _any(
    "intended (?:recipient|addressee|solely|only|exclusively|for the (?:sole |exclusive )?use)",
    r"received? (?:this|it)[\w -]* (?:in error|by mistake)|named (?:addressee|recipient)",
    "irrt.mlich|richtige adressat|par erreur|por error|por engano|per errore|niet de geadresseerde",
)
SECRECY = _any(
    "confiden|privileged|prohibited|unauthori[sz]ed|notify|delete|destroy|vertraulich|gestattet",
    "interdit|prohibid|proibid|riservat|vietat|vertrouwelijk",
)
THIS_MESSAGE = _any(
    r"this (?:e-?mail|message|communication|transmi|electronic)|diese[rn]? (?:e-?mail|nachricht)",
    "ce (?:message|courriel)|este (?:mensaje|correo|e-?mail)|esta mensagem|quest[oa] |dit bericht",
)
OWN_OPINIONS = _any(
    r"(?:std\.? |standard )?disclaimers? ?[:>]|#include <[\w./]*disclaim",
    r"(?:all |the |any |these )?(?:opinions|views) (?:\w+ ){0,3}are (?:\w+ )?(?:mine|my own|not)",
)
