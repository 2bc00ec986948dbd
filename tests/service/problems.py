"""Texts for the tests. None relies on the model getting one right."""

from bundles import FATAL_WORD

VAN = "A van drives 55 km an hour for 4 hours. How far does it go?"
BOOK = "一本书有240页，小明看了全书的25%，他看了多少页？"
PEARS = "3 boxes hold 14 pears each. Bo eats 5. How many are left?"
SYSTEMS = [
    "The sum of two numbers is 40. Their difference is 6. Find the two numbers.",
    "Adult tickets cost $8 and child tickets cost $5. 30 tickets sold for $195. How many of each were sold?",
    "鸡和兔共有35只，一共有94条腿。鸡和兔各有多少只？",
]
RUSSIAN = "У Оли 9 книг, она отдала 4. Сколько осталось?"
# Near the token limit, so that solving it takes hundreds of times as long as taking it in.
LONG = "The road is long and the day is warm. " * 32 + VAN
FATAL = f"Ann sees 7 {FATAL_WORD} and then 5 more. How many does she see?"
