package io.kubessa.report;

import static java.util.stream.Collectors.joining;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Arr;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import io.kubessa.common.YamlText;
import io.kubessa.kinds.SecretData;
import io.kubessa.secrets.SecretMask;
import io.kubessa.ssa.FieldSet;
import io.kubessa.ssa.Holders;
import io.kubessa.ssa.Mark;
import io.kubessa.ssa.Owner;
import io.kubessa.support.Metadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** An object as YAML, with each field's manager and time in the margin. */
public final class OwnersText {
    /** {@code owners} have what they own at this line's place as their fields. */
    private record Line(String text, List<Owner> owners) {}

    private OwnersText() {}

    public static String of(Obj live, SecretMask secrets) {
        List<Owner> owners = Owner.allOf(live).stream()
                .map(owner -> owner.withFields(owner.fields().asStored()))
                .toList();
        Obj shown = new Redaction(ObjectRef.of(live), List.of(), secrets::apply)
                .manifest(SecretData.markWithCopies(Metadata.MANAGED_FIELDS.set(live, Json.ABSENT), Obj.EMPTY));
        List<Line> lines = fields(Metadata.MANAGED_FIELDS.set(live, Json.ABSENT), shown, owners);
        int width =
                owners.stream().mapToInt(owner -> name(owner).length()).max().orElse(0);
        String format = "%-" + Math.max(width, "MANAGER".length()) + "s  %-20s  %s";

        var text = new ArrayList<>(
                List.of(ObjectRef.of(live) + ", " + holders(live), "", format.formatted("MANAGER", "LAST WRITE", "")));
        for (Line line : lines) {
            for (int i = 0; i < Math.max(1, line.owners().size()); i++) {
                Optional<Owner> owner = line.owners().stream().skip(i).findFirst();
                String content = i == 0
                        ? line.text()
                        : line.text().replaceFirst("(?s)[^ -].*", "").replace('-', ' ')
                                + "# shared with the manager above";
                text.add(format.formatted(
                        owner.map(OwnersText::name).orElse(""),
                        owner.map(found -> found.entry().text("time")).orElse(""),
                        content));
            }
        }
        return text.stream()
                .map(line -> ReportWords.oneLine(line.stripTrailing()) + "\n")
                .collect(joining());
    }

    private static String holders(Obj live) {
        List<String> stacks = Holders.of(live).all().stream()
                .map(holder -> holder.stackName().orElse("(unnamed, marked by Kubessa 0.1)"))
                .distinct()
                .sorted()
                .toList();
        return stacks.isEmpty()
                ? "with no stack's mark"
                : "held by " + (stacks.size() == 1 ? "the stack " : "the stacks ") + String.join(", ", stacks);
    }

    /** A mark's digits say nothing to a reader. */
    private static String name(Owner owner) {
        return Mark.ofManager(owner.manager()).isPresent()
                ? owner.manager().substring(0, owner.manager().lastIndexOf('/'))
                : owner.toString();
    }

    /** The live value tells which entry of a list is whose, and the masked one is printed. */
    private static List<Line> fields(Json live, Json shown, List<Owner> owners) {
        var lines = new ArrayList<Line>();
        shown.fields().forEach((key, value) -> {
            List<Owner> inside = descend(owners, any -> Optional.of(new Step.Field(key)));
            if (isOneValue(value, inside)) {
                lines.addAll(whole(Obj.EMPTY.with(key, value), inside));
            } else {
                lines.add(
                        new Line(YamlText.print(Obj.EMPTY.with(key, Obj.EMPTY)).replace(" {}\n", ""), List.of()));
                lines.addAll(
                        value instanceof Obj
                                ? prefixed("  ", fields(live.get(key), value, inside))
                                : items(live.get(key), value, inside));
            }
        });
        return lines;
    }

    private static List<Line> items(Json live, Json shown, List<Owner> owners) {
        var lines = new ArrayList<Line>();
        for (int i = 0; i < shown.items().size(); i++) {
            Json item = live.item(i);
            List<Owner> inside = descend(owners, list -> list.stepTo(item));
            lines.addAll(
                    isOneValue(shown.item(i), inside) || !(shown.item(i) instanceof Obj)
                            ? whole(new Arr(List.of(shown.item(i))), inside)
                            : prefixed("- ", fields(item, shown.item(i), inside)));
        }
        return lines;
    }

    private static List<Owner> descend(List<Owner> owners, Function<FieldSet, Optional<Step>> step) {
        return owners.stream()
                .map(owner -> owner.withFields(
                        step.apply(owner.fields()).map(owner.fields()::child).orElse(FieldSet.EMPTY)))
                .filter(owner -> !owner.fields().isEmpty())
                .toList();
    }

    private static boolean isOneValue(Json value, List<Owner> owners) {
        return (value.fields().isEmpty() && value.items().isEmpty())
                || owners.stream().allMatch(owner -> owner.fields().isLeaf());
    }

    private static List<Line> whole(Json value, List<Owner> owners) {
        List<String> lines = YamlText.print(value).lines().toList();
        return IntStream.range(0, lines.size())
                .mapToObj(i -> new Line(lines.get(i), i == 0 || owners.size() == 1 ? owners : List.of()))
                .toList();
    }

    private static List<Line> prefixed(String first, List<Line> lines) {
        return IntStream.range(0, lines.size())
                .mapToObj(i -> new Line(
                        (i == 0 ? first : "  ") + lines.get(i).text(),
                        lines.get(i).owners()))
                .toList();
    }
}
