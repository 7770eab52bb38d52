package io.kubessa.support;

/** A Pulumi resource's name: {@code urn:pulumi:<stack>::<project>::<parent types$type>::<name>}. */
public record Urn(String text) {
    /** The stack and its project. */
    public String stack() {
        return part(0) + "::" + part(1);
    }

    public String stackName() {
        return part(0).replaceFirst("^urn:pulumi:", "");
    }

    public String projectName() {
        return part(1);
    }

    /** The URN that a component's child gets. */
    public Urn child(String type, String name) {
        return new Urn(stack() + "::" + part(2) + "$" + type + "::" + name);
    }

    public String type() {
        return part(2).substring(part(2).lastIndexOf('$') + 1);
    }

    public String name() {
        return part(3);
    }

    /** The URN without its stack and its parents' types. */
    public String typeAndName() {
        return type() + "::" + name();
    }

    private String part(int index) {
        String[] parts = text.split("::", 4);
        return index < parts.length ? parts[index] : "";
    }

    @Override
    public String toString() {
        return text;
    }
}
