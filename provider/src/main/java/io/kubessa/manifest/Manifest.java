package io.kubessa.manifest;

import io.kubessa.common.Json.Obj;

/** An object and where it came from: its directory, or {@code file:line}. */
public record Manifest(Obj object, String origin) {}
