"""What "still there" means. Today's code may add to what the release had, and may take nothing away."""

import re

ANYTHING = " may be anything"


def losses(old, new, path=""):
    """Each place where the JSON `new` does not say what `old` said. Objects may have gained fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        gone = [f"{path}/{key} is gone" for key in old if key not in new]
        return gone + [loss for key in old if key in new for loss in losses(old[key], new[key], f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for n, each in enumerate(old) for loss in losses(each, new[n], f"{path}/{n}")]
    return [] if old == new else [f"{path} was {old!r:.200}, and is {new!r:.200}"]


def broken_calls(old, new):
    """The ways in which a call that fitted the parameters `old` fails, or means something else, with `new`."""
    by_name = {each["name"]: each | {"place": place} for place, each in enumerate(new)}
    for place, was in enumerate(old):
        name, now = was["name"], by_name.get(was["name"])
        if was["kind"].startswith("VAR"):
            if was["kind"] not in [each["kind"] for each in new]:
                yield f"*{name} is gone"
        elif now is None:
            yield f"{name} is gone"
        elif now["kind"] not in (was["kind"], "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is now {now['kind']}"
        elif was["kind"] != "KEYWORD_ONLY" and now["place"] != place:
            yield f"{name} has moved"
        # These two defaults follow the latest revision of the rules.
        elif was["default"] not in (None, now["default"]) and name not in ("revision", "budget"):
            yield f"{name} has another default"
    required = {each["name"] for each in old if each["required"]}
    yield from (f"{each['name']} is now required" for each in new if each["required"] and each["name"] not in required)


def http_facts(document):
    """A line for each route, parameter, answer and nested field of an OpenAPI document, whatever its schemas' names."""

    def resolved(node):
        while "$ref" in node:
            steps, node = node["$ref"].split("/")[1:], document
            for step in steps:
                node = node[step]
        return node

    def values(schema):
        return [schema["const"]] if "const" in schema else schema.get("enum", [])

    def fields(node, path, inside=()):
        if not isinstance(node, dict) or node.get("$ref", "") in inside:
            return
        schema, inside = resolved(node), (*inside, node.get("$ref"))
        properties = schema.get("properties", {})
        if len(tags := values(resolved(properties.get("type", {})))) == 1:
            path += f"({tags[0]})"
        yield path
        if not schema.keys() & {"type", "const", "enum", "properties", "allOf", "anyOf", "oneOf"}:
            yield f"{path}{ANYTHING}"
        kinds = schema.get("type", [])
        yield from (f"{path} may be {kind}" for kind in ([kinds] if isinstance(kinds, str) else kinds))
        yield from (f"{path} may be {value!r}" for value in values(schema) if value is not None)
        yield from (f"{path} requires {name}" for name in schema.get("required", []))
        for name, field in properties.items():
            yield from fields(field, f"{path}.{name}", inside)
        for key in ("items", "additionalProperties"):
            yield from fields(schema.get(key), f"{path}[]", inside)
        for branch in (each for key in ("allOf", "anyOf", "oneOf") for each in schema.get(key, [])):
            yield from fields(branch, path, inside)

    def contents(message, path):
        yield path
        yield from (f"{path} header {name}" for name in message.get("headers", {}))
        for media, content in message.get("content", {}).items():
            yield from fields(content.get("schema", {}), f"{path} {media} ")

    for address, item in document["paths"].items():
        for method in item.keys() & {"get", "post", "put", "patch", "delete"}:
            operation, route = item[method], f"{method.upper()} {re.sub(r'{[^}]*}', '{}', address)}"
            yield f"{route} is called {operation.get('operationId')}"
            yield f"{route} takes"
            for each in map(resolved, [*item.get("parameters", []), *operation.get("parameters", [])]):
                if each["in"] != "path":
                    yield from fields(each["schema"], f"{route} takes {each['in']} {each['name']}")
                    if each.get("required"):
                        yield f"{route} takes requires {each['name']}"
            yield from contents(resolved(operation.get("requestBody", {})), f"{route} takes")
            for status, answer in operation["responses"].items():
                yield from contents(resolved(answer), f"{route} answers {status}")


def broken_requests(old, new):
    """Of two sets of `http_facts`: what is gone, and what a request that was whole now lacks."""
    demands = {fact for fact in old | new if " takes " in fact and " requires " in fact}
    added = {f"newly: {fact}" for fact in demands - old if fact.partition(" requires ")[0] in old}
    # Two changes that break nothing: an answer is now described for each `type` apart, or a field takes any value.
    answers = (fact for fact in new if " answers " in fact)
    untagged = {fact.replace(tag, "", 1) for fact in answers for tag in re.findall(r"\(\w+\)", fact)}
    open_fields = [fact.removesuffix(ANYTHING) for fact in new if fact.endswith(ANYTHING)]
    widened = tuple(field + rest for field in open_fields for rest in (" may be ", "[]"))
    gone = {fact for fact in old - demands - new - untagged if not fact.startswith(widened)}
    return sorted({fact for fact in gone if not fact.endswith(ANYTHING) or " takes " in fact} | added)


def metric_facts(text):
    """The type of each of wight's metrics on a `/metrics` page, and the names of its labels."""
    facts = set(re.findall(r"(?m)^# TYPE (wight_.*)$", text))
    for name, labels in re.findall(r"(?m)^(wight_\w+)\{(.*)\}", text):
        facts |= {f"{name} by {label}" for label in re.findall(r'(\w+)="[^"]*"', labels)}
    return facts
