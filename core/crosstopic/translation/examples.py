"""Few-shot examples for the built-in translator. Without them it often comments on a title before translating."""

EXAMPLES = {
    "en": ("Bus timetable - City Guide", "The old bridge will be closed until 12 May because of heavy rain."),
    "ar": ("مواعيد الحافلات - دليل المدينة", "سيُغلق الجسر القديم حتى 12 مايو بسبب الأمطار الغزيرة."),
    "de": ("Busfahrplan - Stadtführer", "Die alte Brücke bleibt wegen starken Regens bis zum 12. Mai gesperrt."),
    "es": (
        "Horario de autobuses - Guía de la ciudad",
        "El puente viejo estará cerrado hasta el 12 de mayo debido a las fuertes lluvias.",
    ),
    "fr": (
        "Horaires des bus - Guide de la ville",
        "Le vieux pont sera fermé jusqu'au 12 mai en raison de fortes pluies.",
    ),
    "it": (
        "Orari degli autobus - Guida della città",
        "Il vecchio ponte resterà chiuso fino al 12 maggio a causa delle forti piogge.",
    ),
    "ja": ("バス時刻表 - シティガイド", "大雨のため、古い橋は5月12日まで閉鎖されます。"),
    "ko": ("버스 시간표 - 도시 안내", "폭우로 인해 오래된 다리는 5월 12일까지 폐쇄됩니다."),
    "nl": ("Busdienstregeling - Stadsgids", "De oude brug blijft wegens hevige regen tot 12 mei gesloten."),
    "pt": (
        "Horário de ônibus - Guia da cidade",
        "A ponte antiga ficará fechada até 12 de maio por causa da chuva forte.",
    ),
    "ru": ("Расписание автобусов - Гид по городу", "Старый мост будет закрыт до 12 мая из-за сильного дождя."),
    "tr": (
        "Otobüs saatleri - Şehir Rehberi",
        "Eski köprü şiddetli yağmur nedeniyle 12 Mayıs'a kadar kapalı olacak.",
    ),
    "zh": ("公交时刻表_城市指南", "由于暴雨，这座老桥将关闭至5月12日。"),
}


def examples(source: str, target: str) -> list[tuple[str, str]]:
    """Return example (text, translation) pairs. An undetermined source gets French, to show the format."""
    return list(zip(EXAMPLES.get(source, EXAMPLES["fr"]), EXAMPLES[target], strict=True))
