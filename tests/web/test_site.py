import json
import re
from html.parser import HTMLParser

import pytest
from PIL import Image

import freecell_widget as fc
from freecell_widget.cli import main
from freecell_widget.web import runtime

TITLE = '"><script>alert(1)</script>'


def site_of(folder):
    script = (folder / "service-worker.js").read_text("utf-8")
    return json.loads(re.match(r"self.site = (.*);\n", script)[1])


def tags_of(folder):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(dict(attributes, tag=tag))
    parser.feed((folder / "index.html").read_text("utf-8"))
    return tags


def test_a_site_has_every_file_that_it_names(tmp_path):
    fc.publish(617, folder := tmp_path / "new/site", title=TITLE, site=True)
    manifest, tags = json.loads((folder / "manifest.json").read_text("utf-8")), tags_of(folder)
    assert (manifest["name"], manifest["display"]) == (TITLE, "standalone")
    assert TITLE in [tag.get("content") for tag in tags]
    for icon in manifest["icons"]:
        with Image.open(folder / icon["src"]) as picture:
            assert "{}x{}".format(*picture.size) == icon["sizes"]
    kept = {file["name"]: file for file in site_of(folder)["files"]}
    linked = {tag["href"] for tag in tags if tag.get("rel") in ("manifest", "apple-touch-icon")}
    own = {name for name in kept if not name.startswith(runtime.ADDRESS)}
    assert len(linked) == 2
    assert linked <= own
    assert len(kept) - len(own) == len(runtime.CORE) + 1
    (reader,) = folder.glob("reader-*")  # It is fetched only for a screenshot.
    others = {"index.html", "service-worker.js", reader.name}
    assert own | others == {path.name for path in folder.iterdir()}
    for name in own:
        assert runtime.described(name, (folder / name).read_bytes()) == kept[name]


def test_only_a_change_makes_a_new_version(tmp_path, capsys):
    versions = []
    for deal in ("617", "617", "1"):
        assert main(["publish", deal, "--site", str(tmp_path)]) == 0
        versions.append(site_of(tmp_path)["version"])
        assert f"<!-- {versions[-1]} -->" in (tmp_path / "index.html").read_text("utf-8")
    assert versions[0] == versions[1] != versions[2]
    assert "https" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["index.html", "manifest.json", "icon-192.png"])
def test_somebody_elses_site_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("Mine")
    with pytest.raises(fc.FreeCellError, match=f"{name} .* would be lost"):
        fc.publish(617, tmp_path, site=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]


def test_a_file_is_no_folder_for_a_site(tmp_path):
    (path := tmp_path / "page.html").write_text("Mine")
    with pytest.raises(fc.FreeCellError, match="Cannot write a site"):
        fc.publish(617, path, site=True)
