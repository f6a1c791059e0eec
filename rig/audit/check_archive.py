#!/usr/bin/env python3
"""Checks the signature, the chain and every hash of a keepbench archive in format 1.

Usage: check_archive.py BUNDLE_OR_SITE_FOLDER VERIFIER_KEY

It follows docs/format.md, uses only the standard library, and shares no code with keepbench. It recomputes no score.
"""

import base64
import hashlib
import json
import pathlib
import re
import sys
import tarfile


class Broken(Exception):
    pass


def require(condition: object, message: str) -> None:
    if not condition:
        raise Broken(message)


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


# Ed25519 verification (RFC 8032) in affine coordinates: slow, short, and run once.
Point = tuple[int, int]
P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P


def add(a: Point, b: Point) -> Point:
    twist = D * a[0] * b[0] * a[1] * b[1]
    x = (a[0] * b[1] + b[0] * a[1]) * pow(1 + twist, -1, P)
    y = (a[1] * b[1] + a[0] * b[0]) * pow(1 - twist, -1, P)
    return x % P, y % P


def times(scalar: int, point: Point) -> Point:
    total = (0, 1)
    for bit in bin(scalar)[2:]:
        total = add(total, total)
        if bit == "1":
            total = add(total, point)
    return total


def decode_point(data: bytes) -> Point:
    is_odd, y = divmod(int.from_bytes(data, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    if x * x % P != square:
        x = x * pow(2, (P - 1) // 4, P) % P
    require(y < P and x * x % P == square and (x or not is_odd), "the signature does not verify")
    return (x if x % 2 == is_odd else P - x), y


def is_signed(public_key: bytes, message: bytes, signature: bytes) -> bool:
    base = decode_point((4 * pow(5, -1, P) % P).to_bytes(32, "little"))
    commitment, response = signature[:32], int.from_bytes(signature[32:], "little")
    challenge = int.from_bytes(hashlib.sha512(commitment + public_key + message).digest(), "little") % ORDER
    expected = add(decode_point(commitment), times(challenge, decode_point(public_key)))
    return len(signature) == 64 and response < ORDER and times(response, base) == expected


def merkle_root(leaves: list[bytes]) -> bytes:
    if len(leaves) == 1:
        return sha256(b"\0" + leaves[0])
    half = 1 << ((len(leaves) - 1).bit_length() - 1)
    return sha256(b"\1" + merkle_root(leaves[:half]) + merkle_root(leaves[half:]))


def task_id(task: dict) -> str:
    """Python writes JSON canonically unless a number needs an exponent or a name has characters past U+FFFF."""
    return sha256(json.dumps(task, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()).hex()


def references(record: dict) -> tuple[list, list]:
    """The ids of the records that a record points to, and the hashes of its content. Either may hold None."""
    kind, content = record["type"], list(record.get("files", {}).values())
    if kind == "plan":
        return [task_id(task) for task in record["tasks"]], content
    if kind == "task":
        return [], content + [record["prompt"]]
    if kind == "draw":
        content += [record[name] for name in ("prompt", "answer", "request", "wire", "reasoning")]
        return [record["plan"]], content + [attempt["wire"] for attempt in record["attempts"]]
    if kind == "score":
        return [record["draw"], record["rubric"], record["controls"]], content + [record["artifact"]]
    if kind == "controls":
        return [record["rubric"]], [result["file"] for result in record["results"]]
    if kind == "run":
        return [record["plan"], record["previous"], *record["pages"], *record["findings"]], []
    if kind == "page":
        slots = record["entries"]
        return [each for s in slots for each in (s["draw"], s["score"], *s["superseded"], *s["earlierScores"])], []
    require(kind == "finding", f"a record has the type {kind!r}")
    return [record["plan"]], content


class Archive:
    def __init__(self, location: str) -> None:
        self.folder = pathlib.Path(location)
        self.tar = None if self.folder.is_dir() else tarfile.open(location)
        self.checked: set[str] = set()

    def file(self, path: str) -> bytes:
        try:
            return self.tar.extractfile(path).read() if self.tar else (self.folder / path).read_bytes()
        except (KeyError, OSError):
            raise Broken(f"{path} is missing") from None

    def blob(self, digest: str) -> bytes:
        require(re.fullmatch("[0-9a-f]{64}", digest), f"{digest!r} is not a hash")
        data = self.file(f"blobs/sha256/{digest}")
        require(sha256(data).hex() == digest, f"blob {digest} does not match its hash")
        self.checked.add(digest)
        return data

    def record(self, digest: str) -> dict:
        record = json.loads(self.blob(digest))
        require(record["format"] == 1, f"record {digest} is not in format 1")
        return record


def read_log(archive: Archive, key: str) -> list[dict]:
    name, key_id, encoded = key.split("+", 2)
    typed_key = base64.b64decode(encoded)
    require(typed_key[0] == 1 and sha256(f"{name}\n".encode() + typed_key)[:4].hex() == key_id, "the key is malformed")

    text, _, lines = archive.file("log/checkpoint").decode().rpartition("\n\n")
    signatures = [base64.b64decode(line.split(" ")[2]) for line in lines.split("\n") if line.startswith(f"— {name} ")]
    own = [signature[4:] for signature in signatures if signature[:4].hex() == key_id]
    require(own and is_signed(typed_key[1:], f"{text}\n".encode(), own[0]), "the signature does not verify")

    origin, size, root = text.split("\n")[:3]
    ids = archive.file("log/entries").decode().split()[: int(size)]
    require(origin == name and len(ids) == int(size), "the checkpoint is not that of this log")
    require(merkle_root([bytes.fromhex(each) for each in ids]) == base64.b64decode(root), "the root does not match")
    entries = [archive.record(each) for each in ids]
    for index, (entry, previous) in enumerate(zip(entries, [None, *ids])):
        require((entry["index"], entry["previous"], entry["key"]) == (index, previous, key), f"entry {index} is astray")
    return entries


def check(archive: Archive, key: str) -> str:
    entries = read_log(archive, key)
    roots, withdrawn = [], set()
    for entry in entries:
        if entry["action"] == "correction":
            correction = archive.record(entry["correction"])
            withdrawn.update(correction["withdrawn"])
            roots += [(correction["runs"][0], snapshot) for snapshot in (correction["replaces"] or {}).values()]
        elif entry["action"] == "fork":
            archive.blob(entry["checkpoint"])
        else:
            roots += [(entry["run"], entry["run"]), (entry["run"], entry.get("snapshot"))]

    only = json.loads(archive.file("bundle.json"))["run"] if archive.tar else None
    waiting, followed = {root for run, root in roots if only in (None, run)}, {None}
    while waiting := waiting - followed:
        digest = waiting.pop()
        followed.add(digest)
        records, content = references(archive.record(digest))
        waiting.update(records)
        for each in set(content) - withdrawn - archive.checked - {None}:
            archive.blob(each)
    return f"ok: {len(entries)} entries, {len(archive.checked)} blobs, {len(withdrawn)} withdrawn"


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        print(check(Archive(sys.argv[1]), sys.argv[2].strip()))
    except (Broken, ValueError, LookupError) as error:
        sys.exit(f"broken: {error}")
