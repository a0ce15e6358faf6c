"""The web page's files, as browsers and proxies ask for them."""

import re


async def test_only_a_file_asked_for_by_its_present_hash_is_kept_for_good(http, server):
    async with http.get(server.url) as index:
        assert index.headers["Cache-Control"] == "no-cache"
        address = re.search(r'src="(app/js/main\.js\?v=\w+)"', await index.text())[1]
    async with http.get(f"{server.url}/{address}") as named:
        assert "immutable" in named.headers["Cache-Control"]
        assert named.headers["Content-Encoding"] == "gzip"
        code = await named.read()
    for path in ("app/js/main.js", "app/js/main.js?v=older"):
        async with http.get(f"{server.url}/{path}", headers={"Accept-Encoding": ""}) as other:
            assert other.headers["Cache-Control"] == "no-cache"
            assert "Content-Encoding" not in other.headers
            assert await other.read() == code
    held = {"If-None-Match": named.headers["ETag"]}
    async with http.get(f"{server.url}/app/js/main.js", headers=held) as unchanged:
        assert unchanged.status == 304


async def test_what_is_not_one_of_the_pages_files_is_not_found(http, server):
    for path in ("app/js/none.js", "app/js", "app/..%2F__init__.py"):
        async with http.get(f"{server.url}/{path}") as response:
            assert (response.status, (await response.json())["code"]) == (404, "not_found")
