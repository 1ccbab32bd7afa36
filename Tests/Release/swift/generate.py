#!/usr/bin/env python3
"""Writes Swift clients that use every public declaration of a release, from its symbol graphs.

generate.py CHECKOUT/.build/CONFIGURATION
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
# Each product with the modules that it re-exports, less those that an earlier client covers.
PRODUCTS = {
    "ChannelCodec": ["ChannelCodec"],
    "BridgeClient": ["BridgeClient", "BarcodeModel", "TextureSink"],
    "BarcodeScanner": ["BarcodeScanner", "Pixels"],
}
# Enums that may gain cases, as docs/swift.md says.
OPEN_ENUMS = {"BarcodeFormat"}
# Implied by others.
IMPLICIT_PROTOCOLS = {"Swift.Copyable", "Swift.Escapable", "Swift.SendableMetatype"}
SIGNATURE = re.compile(
    r"(?:@\w+ |convenience )*(?P<modifier>static |mutating )?(?:func )?(?P<name>\w+)(?P<failable>\?)?"
    r"(?P<generics><[^(]*>)?\("
)


@dataclass
class Symbol:
    kind: str
    path: list[str]
    declaration: str
    protocols: list[str] = field(default_factory=list)

    @property
    def owner(self) -> str:
        return ".".join(self.path[:-1])

    @property
    def name(self) -> str:
        return self.path[-1].partition("(")[0]


def symbols(build: Path, modules: list[str]) -> list[Symbol]:
    flags = subprocess.check_output([HERE / "module-flags.sh", build], text=True).splitlines()
    target = json.loads(subprocess.check_output(["swiftc", "-print-target-info"]))["target"]["triple"]
    with tempfile.TemporaryDirectory() as folder:
        for module in modules:
            options = ["-target", target, "-skip-synthesized-members", "-output-dir", folder]
            subprocess.run(
                ["swift-symbolgraph-extract", "-module-name", module, *options, *flags], check=True
            )
        graphs: list[Any] = [json.loads(path.read_text()) for path in Path(folder).iterdir()]
    found = {}
    for entry in (entry for graph in graphs for entry in graph["symbols"]):
        declaration = "".join(fragment["spelling"] for fragment in entry["declarationFragments"])
        # Those of the extension that declares it.
        for constraint in entry.get("swiftExtension", {}).get("constraints", []):
            if constraint["kind"] == "sameType":
                declaration += f" where {constraint['lhs']} == {constraint['rhs']}"
        kind = entry["kind"]["identifier"].removeprefix("swift.")
        found[entry["identifier"]["precise"]] = Symbol(kind, entry["pathComponents"], declaration)
    for link in (link for graph in graphs for link in graph["relationships"]):
        if link["kind"] == "conformsTo" and link["source"] in found:
            protocol = link.get("targetFallback") or found[link["target"]].name
            found[link["source"]].protocols.append(protocol)
    return sorted(found.values(), key=lambda symbol: (symbol.path, symbol.declaration))


def split_parameters(text: str) -> tuple[list[str], str]:
    """Takes what follows an opening bracket, and gives the items in the brackets and what comes after."""
    items = [""]
    depth = 0
    for index, character in enumerate(text):
        is_arrow = text[index - 1 : index + 1] == "->"
        depth += (character in "([<") - (character in ")]>" and not is_arrow)
        if depth < 0:
            return [item.strip() for item in items if item], text[index + 1 :]
        if character == "," and depth == 0:
            items.append("")
        else:
            items[-1] += character
    raise ValueError(f"no closing bracket in {text}")


def forwarders(symbol: Symbol, number: int) -> Iterator[str]:
    """Functions of the same signature that call it: with every argument, and with no defaulted one."""
    match = SIGNATURE.match(symbol.declaration)
    if not match:
        raise ValueError(f"cannot read {symbol.declaration}")
    parameters, tail = split_parameters(symbol.declaration[match.end() :])
    tail, has_clause, clause = tail.removesuffix(" { get }").partition(" where ")
    modifier = match["modifier"] or ""
    if symbol.kind == "init":
        modifier = "static "
        tail += f" -> {symbol.owner}{match['failable'] or ''}"
    effects = tail.partition("->")[0]
    marks = "try " * ("throws" in effects) + "await " * ("async" in effects)
    call = {"init": symbol.owner + "({})", "subscript": "self[{}]"}.get(
        symbol.kind, f"self.{symbol.name}({{}})"
    )
    required = [parameter for parameter in parameters if " = " not in parameter]
    for suffix, chosen in [("", parameters)] + [("Short", required)] * (required != parameters):
        declared = []
        passed = []
        for index, parameter in enumerate(chosen):
            names, _, kind = parameter.partition(" = ")[0].partition(": ")
            label = "_" if symbol.kind == "subscript" and " " not in names else names.split()[0]
            declared.append(f"_ a{index}: {kind.removesuffix('...')}")
            passed.append(f"{label}: " * (label != "_") + "&" * kind.startswith("inout") + f"a{index}")
        head = f"{modifier}func use{number}{suffix}{match['generics'] or ''}({', '.join(declared)})"
        yield f"{head}{tail}{has_clause}{clause} {{ {marks}{call.format(', '.join(passed))} }}"


def statement(symbol: Symbol, owner: str) -> str:
    """Uses a property or a case. A key path pins a property's exact type, and whether it can be set."""
    if symbol.kind == "enum.case":
        if "(" not in symbol.declaration:
            return f"let _: {owner} = .{symbol.name}"
        values, _ = split_parameters(symbol.declaration.partition("(")[2])
        types = ", ".join(value.rpartition(": ")[2] for value in values)
        return f"let _: ({types}) -> {owner} = {owner}.{symbol.path[-1]}"
    kind, _, accessors = symbol.declaration.partition(": ")[2].partition(" {")
    if symbol.kind == "type.property":
        return f"let _: {kind} = {owner}.{symbol.name}"
    is_constant = "let " in symbol.declaration or accessors.strip() == "get }"
    return f"let _: {'KeyPath' if is_constant else 'WritableKeyPath'}<{owner}, {kind}> = \\.{symbol.name}"


def extension(owner: str, members: list[Symbol], tag: str) -> Iterator[str]:
    values = [member for member in members if member.kind in ("property", "type.property", "enum.case")]
    functions = [
        member for member in members if member.kind in ("init", "method", "type.method", "subscript")
    ]
    cases = [f".{member.name}" for member in members if member.kind == "enum.case"]
    yield f"extension {owner} {{"
    if values:
        yield f"  func use{tag}Values() {{"
        yield from (f"    {statement(member, owner)}" for member in values)
        if cases:
            default = "; default: break" if owner in OPEN_ENUMS else ""
            yield f"    switch self {{ case {', '.join(cases)}: break{default} }}"
        yield "  }"
    for number, member in enumerate(functions):
        yield from (f"  {line}" for line in forwarders(member, number))
    yield "}"


def client(product: str, surface: list[Symbol]) -> Iterator[str]:
    yield "// swift-format-ignore-file"
    yield "// Written by generate.py from the release. It is compiled and never run. Do not edit it."
    yield f"import {product}"
    if product == "BridgeClient":
        yield "import Posix"
    for number, symbol in enumerate(surface):
        name = ".".join(symbol.path)
        if symbol.kind == "typealias":
            yield f"let alias{number}: {name}.Type = ({symbol.declaration.partition(' = ')[2]}).self"
        elif symbol.kind == "protocol":
            yield f"struct Own{name}: {name} {{"
            yield from (
                f"  {member.declaration} {{ fatalError() }}" for member in surface if member.owner == name
            )
            yield "}"
        elif protocols := sorted(set(symbol.protocols) - IMPLICIT_PROTOCOLS):
            yield f"let type{number}: any ({' & '.join(protocols)}).Type = {name}.self"
    for owner in sorted({symbol.owner for symbol in surface} - {""}):
        yield from extension(owner, [symbol for symbol in surface if symbol.owner == owner], product)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for product, modules in PRODUCTS.items():
        lines = client(product, symbols(Path(sys.argv[1]), modules))
        (HERE / f"Uses{product}.swift").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
