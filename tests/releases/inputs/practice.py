"""Reviews and attempts for a pinned database. The commands would use today's time, so this uses the API."""

from uuid import UUID

import wordindex

with wordindex.connect() as index:
    quiz, spanish = index.lexicon("weighted").quiz(), index.lexicon("cuestionario").quiz()
    quiz.add(["tea", "cat", "seat", "qi", "icecream", "zzzz"], uuid=UUID(int=1))
    quiz.add(["eat", "at"], kind="hooks")
    spanish.add(["churro", "niño"])
    replies = [
        (quiz, "AET", "tea eat ate", "2026-03-01T09:00:00Z"),
        (quiz, "ACT", "cat", "2026-03-01T09:01:00Z"),
        (quiz, "ACT", "cat, act", "2026-03-01T09:05:00Z"),
        (quiz, "EAT", "beat eats seat", "2026-03-01T09:06:00Z"),
        (quiz, "IQ", "qi", "2026-03-01T09:07:00Z"),
        (quiz, "AET", "tea eat ate", "2026-03-05T10:00:00Z"),
        (quiz, "AEST", "sate", "2026-03-05T10:01:00Z"),
        (quiz, "AET", "tea eat ate", "2026-03-25T11:00:00Z"),
        (spanish, "[CH]O[RR]U", "churro", "2026-03-02T08:00:00+01:00"),
    ]
    for number, (asker, question, reply, now) in enumerate(replies, 100):
        asker.answer(question, reply, now=now, uuid=UUID(int=number))
    quiz.remove(["ZZZZ"], uuid=UUID(int=2))

    # ACT gains an answer, and IQ loses its only one.
    index.lexicon("weighted").add_words(["tac"])
    index.lexicon("weighted").remove_words(["qi"])
    quiz.questions()

    tries = [{"seconds": 4, "cards": [1, 2, 4]}, {"seconds": 9.5, "hint": True}, {"seconds": 12, "cards": [1, 2, 3]}]
    index.store_attempt(1, tries, started_at="2026-03-31T18:30:00+02:00", seconds=40, uuid=str(UUID(int=3)))
    finish = [{"seconds": 2.25, "cards": ["SP3F", "SR1H", "SG2O"]}]
    index.store_attempt(2, finish, started_at="2026-04-01T23:30:00-05:00", uuid=str(UUID(int=4)))
