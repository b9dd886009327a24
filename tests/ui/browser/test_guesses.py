"""Guesses on the Texts page are shown as guesses, and can be changed."""

from test_texts import authors


def save(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def test_one_click_changes_whose_the_texts_are(visitor, writers, tmp_path):
    save(tmp_path, {f"Austen/{work}/1.txt": writers.text(work) for work in ("Emma", "Persuasion")})
    save(tmp_path, {f"Austen/Emma/empty {number}.txt": "" for number in range(6)})
    visitor.drop("known", tmp_path / "Austen").shows("This is a guess")
    assert authors(visitor) == {"Emma": 1, "Persuasion": 1}
    visitor.page.get_by_text("Every name in these notes").click()
    visitor.shows("empty 5.txt")
    visitor.page.get_by_text("All by Austen").click()
    assert authors(visitor.settle()) == {"Austen": 2}
    (tmp_path / "Austen/cut.docx").write_text("cut")
    visitor.drop("known", tmp_path / "Austen").shows("Nothing new").shows("cut.docx")


def test_a_tables_columns_can_be_chosen_on_the_page(visitor, writers, tmp_path):
    rows = (f'{who},positive,"{writers.text(who, n)}"' for who in ("Ash", "Birch") for n in range(2))
    save(tmp_path, {"posts.csv": "\n".join(["who,label,essay", *rows])})
    visitor.drop("known", tmp_path / "posts.csv").shows("Columns of posts.csv")
    assert authors(visitor.choose("Author", "who")) == {"Ash": 2, "Birch": 2}
