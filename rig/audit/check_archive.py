"""Checks a keepbench archive's signature and hashes, with Python's standard library alone.

Usage: python3 check_archive.py FOLDER [VERIFIER_KEY]

FOLDER is a published archive, an unpacked bundle or a store. This reader follows docs/format.md, and shares no code
with keepbench. It does not recompute scores: `keepbench audit` does that.
"""

import hashlib
import json
import re
import sys
import zlib
from base64 import b64decode
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Point = tuple[int, int]

# The arrows of docs/format.md. A star stands for every item of a list, or every value of an object.
# "output" is content that a correction may withdraw.
ARROWS: dict[str, dict[str, str]] = {
    "plan": {},
    "task": {"prompt": "content", "files.*": "content"},
    "draw": {
        "plan": "plan", "prompt": "content", "request": "content", "answer": "output", "wire": "output",
        "reasoning": "output", "attempts.*.wire": "output", "files.*": "output",
    },
    "score": {"draw": "draw", "rubric": "task", "controls": "controls", "artifact": "output", "files.*": "output"},
    "controls": {"rubric": "task", "results.*.file": "content"},
    "run": {"plan": "plan", "pages.*": "page", "findings.*": "finding", "previous": "run"},
    "page": {
        "entries.*.draw": "draw", "entries.*.superseded.*": "draw",
        "entries.*.score": "score", "entries.*.earlierScores.*": "score",
    },
    "finding": {"plan": "plan", "files.*": "output"},
    "correction": {"replaces.before": "run", "replaces.after": "run"},
    "entry": {"run": "plan", "snapshot": "run", "correction": "correction", "checkpoint": "content"},
    "rating": {},
    "sheet": {},
}
ACTIONS = {"plan", "run", "correction", "ratings", "fork"}
MAX_INFLATED = 256 * 2**20

# Ed25519's field, group order, curve constant and base point (RFC 8032, section 5.1).
P = 2**255 - 19
L = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
BASE = bytes.fromhex("58" + "66" * 31)


def require(holds: object, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def add(a: Point, b: Point) -> Point:
    t = D * a[0] * b[0] * a[1] * b[1]
    return (a[0] * b[1] + b[0] * a[1]) * pow(1 + t, -1, P) % P, (a[1] * b[1] + a[0] * b[0]) * pow(1 - t, -1, P) % P


def multiply(n: int, point: Point) -> Point:
    total = (0, 1)
    for bit in bin(n)[2:]:
        total = add(total, total)
        if bit == "1":
            total = add(total, point)
    return total


def decode_point(data: bytes) -> Point:
    odd, y = divmod(int.from_bytes(data, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    if x * x % P != square:
        x = x * pow(2, (P - 1) // 4, P) % P
    require(y < P and x * x % P == square and (x or not odd), "log/checkpoint: the signature or key is malformed")
    return (x if x % 2 == odd else P - x), y


def is_signed(public: bytes, message: bytes, signature: bytes) -> bool:
    r, s = signature[:32], int.from_bytes(signature[32:], "little")
    k = int.from_bytes(hashlib.sha512(r + public + message).digest(), "little") % L
    expected = add(decode_point(r), multiply(k, decode_point(public)))
    return len(signature) == 64 and s < L and multiply(s, decode_point(BASE)) == expected


def merkle_root(leaves: list[bytes]) -> bytes:
    if len(leaves) == 1:
        return sha256(b"\x00" + leaves[0])
    k = 1 << ((len(leaves) - 1).bit_length() - 1)
    return sha256(b"\x01" + merkle_root(leaves[:k]) + merkle_root(leaves[k:]))


def root_by_proof(leaf: bytes, index: int, size: int, proof: list[bytes]) -> bytes:
    require(index < size and (size == 1) == (not proof), "log/excerpt: a proof is of another length")
    if size == 1:
        return merkle_root([leaf])
    k = 1 << ((size - 1).bit_length() - 1)
    if index < k:
        return sha256(b"\x01" + root_by_proof(leaf, index, k, proof[:-1]) + proof[-1])
    return sha256(b"\x01" + proof[-1] + root_by_proof(leaf, index - k, size - k, proof[:-1]))


def canonical(value: Any) -> str:
    if isinstance(value, dict):
        names = sorted(value, key=lambda name: name.encode("utf-16-be", "surrogatepass"))
        return "{" + ",".join(f"{canonical(name)}:{canonical(value[name])}" for name in names) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    if isinstance(value, (int, float)) and not isinstance(value, bool):
        number = Decimal(json.dumps(float(value) + 0.0, allow_nan=False)).normalize()
        return format(number, "f" if value == 0 or 1e-6 <= abs(value) < 1e21 else "e")
    return re.sub("[\ud800-\udfff]", lambda lone: f"\\u{ord(lone[0]):x}", json.dumps(value, ensure_ascii=False))


def follow(value: Any, path: list[str]) -> Iterator[str]:
    if value is None:
        return
    if not path:
        yield value
    elif path[0] != "*":
        yield from follow(value.get(path[0]), path[1:])
    else:
        for item in value.values() if isinstance(value, dict) else value:
            yield from follow(item, path[1:])


def inflate(file: bytes) -> bytes | None:
    """None unless it is one gzip member of the size that its last four bytes state."""
    size = int.from_bytes(file[-4:], "little")
    inflater = zlib.decompressobj(wbits=31)
    try:
        data = inflater.decompress(file, size + 1) if size <= MAX_INFLATED else b""
    except zlib.error:
        return None
    return data if inflater.eof and len(data) == size else None


def read_blob(root: Path, digest: str) -> bytes:
    require(re.fullmatch("[0-9a-f]{64}", digest), f"{digest!r}: not a hash")
    path = root / "blobs/sha256" / digest
    forms = [form for form in (path, path.with_suffix(".gz")) if form.is_file()]
    require(forms, f"{digest}: missing")
    for form in forms:
        data = inflate(form.read_bytes()) if form.suffix else form.read_bytes()
        require(data is not None and sha256(data).hex() == digest, f"{digest}: the bytes do not match their hash")
    return data or b""


def read_record(root: Path, digest: str, kind: str) -> Record:
    """Accepts any format: a later one keeps `type`, `format` and `references`."""
    data = read_blob(root, digest)
    try:
        record: Record = json.loads(data)
        require(canonical(record).encode() == data, "not canonical")
    except ValueError:
        raise ValueError(f"{digest}: not canonical JSON") from None
    is_expected = isinstance(record, dict) and record.get("type") == kind and isinstance(record.get("format"), int)
    require(is_expected, f"{digest}: not a record of type {kind}")
    return record


def read_head(root: Path) -> tuple[bytes, list[str]]:
    """Returns the checkpoint and the ids of the entries, neither of them verified."""
    if not (root / "log/heads").is_dir():
        return (root / "log/checkpoint").read_bytes(), (root / "log/entries").read_text().split()
    _, last, checkpoint = max(head.name for head in (root / "log/heads").iterdir()).split("-")
    ids = [last]
    while previous := read_record(root, ids[-1], "entry")["previous"]:
        ids.append(previous)
    return read_blob(root, checkpoint), ids[::-1]


def open_checkpoint(checkpoint: bytes, key: str) -> tuple[int, bytes]:
    """Returns the size and the root that the key has signed."""
    require(b"\r\n" not in checkpoint, "log/checkpoint: its line endings were changed, as by git's core.autocrlf")
    name, key_id, encoded = key.split("+", 2)
    public = b64decode(encoded, validate=True)
    is_key = len(public) == 33 and public[0] == 1 and sha256(f"{name}\n".encode() + public)[:4].hex() == key_id
    require(is_key, "the verifier key is malformed")

    body, _, lines = checkpoint.decode().partition("\n\n")
    stamps = [b64decode(stamp) for stamp in re.findall(f"^— {re.escape(name)} (\\S+)\n", lines, re.MULTILINE)]
    signatures = [stamp[4:] for stamp in stamps if stamp[:4].hex() == key_id]
    is_valid = any(is_signed(public[1:], f"{body}\n".encode(), signature) for signature in signatures)
    require(is_valid, "log/checkpoint: no valid signature by the key")

    origin, size, root_hash = body.split("\n")[:3]
    require(origin == name, "log/checkpoint: the name is not the key's")
    return int(size), b64decode(root_hash, validate=True)


def check_whole_log(root: Path, key: str | None) -> tuple[str, list[str]]:
    """Returns the key, and the ids that the checkpoint vouches for."""
    checkpoint, ids = read_head(root)
    require(ids, "log/entries: empty")
    key = key or read_record(root, ids[0], "entry")["key"]
    size, signed = open_checkpoint(checkpoint, key)
    require(0 < size <= len(ids), f"log/entries: the checkpoint counts {size} entries")
    ids = ids[:size]
    require(merkle_root([*map(bytes.fromhex, ids)]) == signed, "log/entries: the root is not the checkpoint's")
    for index, (previous, entry_id) in enumerate(zip([None, *ids], ids)):
        entry = read_record(root, entry_id, "entry")
        is_linked = (entry["index"], entry["previous"], entry["key"]) == (index, previous, key)
        require(is_linked, f"{entry_id}: not entry {index} of this log")
    return key, ids


def check_excerpt(root: Path, key: str | None) -> tuple[str, list[str]]:
    """The same, for a bundle that has only some of the entries."""
    lines = [line.split(" ") for line in (root / "log/excerpt").read_text().splitlines()]
    require(lines, "log/excerpt: empty")
    key = key or read_record(root, lines[0][0], "entry")["key"]
    size, signed = open_checkpoint((root / "log/checkpoint").read_bytes(), key)
    before = -1
    for entry_id, *proof in lines:
        entry = read_record(root, entry_id, "entry")
        require(entry["index"] > before and entry["key"] == key, f"{entry_id}: not a later entry of this log")
        before = entry["index"]
        proven = root_by_proof(bytes.fromhex(entry_id), before, size, [*map(b64decode, proof)])
        require(proven == signed, f"{entry_id}: its proof does not lead to the checkpoint's root")
    return key, [line[0] for line in lines]


def is_understood(record: Record) -> bool:
    is_known = record["type"] in ARROWS and (record["type"] != "entry" or record["action"] in ACTIONS)
    return is_known and record["format"] == 1


def references_of(record: Record, only_run: str | None) -> list[tuple[str, str]]:
    """What a record leads to, each with its type. In a bundle, the log leads to one run only."""
    kind = record["type"]
    found = [(listed["hash"], listed["type"] or "output") for listed in record.get("references", [])]
    if not is_understood(record):
        return found
    run = record["runs"][0] if kind == "correction" else record.get("run") if kind == "entry" else None
    if only_run and run and run != only_run:
        return [(digest, target) for digest, target in found if digest != record.get("sheet")]
    if kind == "plan":
        found += [(sha256(canonical(task).encode()).hex(), "task") for task in record["tasks"]]
    for path, target in ARROWS[kind].items():
        found += [(digest, target) for digest in follow(record, path.split("."))]
    return found


def check_blobs(root: Path, ids: list[str], withdrawn: set[str], only_run: str | None) -> tuple[int, int]:
    """Reads everything that the entries reach. Returns the number of blobs, and of records of a later release."""
    pending = [(entry_id, "entry") for entry_id in ids]
    seen: set[tuple[str, str]] = set()
    later = 0
    while pending:
        digest, kind = pending.pop()
        if (digest, kind) in seen or (kind == "output" and digest in withdrawn):
            continue
        seen.add((digest, kind))
        if kind in ("content", "output"):
            read_blob(root, digest)
            continue
        record = read_record(root, digest, kind)
        later += not is_understood(record)
        pending += references_of(record, only_run)
    return len({digest for digest, _ in seen}), later


def check_archive(root: Path, key: str | None = None) -> str:
    bundle = root / "bundle.json"
    manifest = json.loads(bundle.read_bytes()) if bundle.exists() else {}
    key, ids = (check_excerpt if manifest.get("format") == 2 else check_whole_log)(root, key)
    withdrawn: set[str] = set()
    for entry_id in ids:
        entry = read_record(root, entry_id, "entry")
        if is_understood(entry) and entry["action"] == "correction":
            withdrawn.update(read_record(root, entry["correction"], "correction").get("withdrawn", []))
    blobs, later = check_blobs(root, ids, withdrawn, manifest.get("run"))
    caution = f", {later} of a later release and followed only by their references" if later else ""
    return f"{len(ids)} entries, {blobs} blobs, {len(withdrawn)} withdrawn{caution}\nkey: {key}"


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    try:
        print("ok:", check_archive(Path(sys.argv[1]), *map(str.strip, sys.argv[2:])))
    except (OSError, ValueError) as fault:
        sys.exit(f"broken: {fault}")
