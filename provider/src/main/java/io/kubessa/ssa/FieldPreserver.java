package io.kubessa.ssa;

import io.kubessa.common.FieldPath;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes a body so that applying it leaves certain paths as they are now. */
public final class FieldPreserver {
    private final Obj live;
    private final FieldSet ours;
    private final FieldSet shape;

    public FieldPreserver(Obj live, Ownership ownership) {
        this.live = live;
        ours = ownership.ours();
        shape = ownership.all();
    }

    public Obj preserve(Obj body, List<FieldPath> patterns) {
        Obj preserved = body;
        for (FieldPath pattern : patterns) {
            FieldPath whole = pattern;
            while (whole.size() > 1 && whole.last() instanceof Step.Any) {
                whole = whole.parent();
            }
            var places = new ArrayList<FieldPath>();
            expand(FieldPath.ROOT, whole.steps(), preserved, places);
            // From the end, so that removing a list entry does not move those still to come.
            Collections.reverse(places);
            for (FieldPath place : places) {
                preserved = place.set(preserved, valueToSend(place, preserved));
            }
        }
        // Nobody owns an object's name, so ignoring its metadata would drop that too.
        return LocalApply.withIdentity(preserved, ObjectRef.of(body));
    }

    /** The place whose owner also owns this one: itself, or the list or map around it that is a single value. */
    public static FieldPath unitOf(FieldPath path, FieldSet shape) {
        for (int length = 1; length < path.size(); length++) {
            if (path.steps().get(length) instanceof Step.Index
                    || shape.at(path.prefix(length)).isLeaf()) {
                return path.prefix(length);
            }
        }
        return path;
    }

    /** What is ours is sent as it is live, or the apply would remove it. What is another's is left out. */
    private Json valueToSend(FieldPath place, Obj body) {
        FieldPath unit = unitOf(place, shape);
        if (!unit.equals(place)) {
            return unit.in(body).isPresent() ? place.in(live) : Json.ABSENT;
        }
        if (shape.at(place).isEmpty()) {
            return place.in(body).isPresent() ? place.in(live) : Json.ABSENT;
        }
        return ours.at(place).extractFrom(place.in(live));
    }

    private void expand(FieldPath place, List<Step> rest, Obj body, List<FieldPath> places) {
        if (rest.isEmpty()) {
            places.add(place);
            return;
        }
        boolean entryIsNewOrDropped = place.size() > 0
                && !(place.last() instanceof Step.Field)
                && !(place.in(live).isPresent() && place.in(body).isPresent());
        if (!entryIsNewOrDropped) {
            for (Step step : stepsMatching(rest.get(0), place, body)) {
                expand(LocalApply.byKey(place.child(step), body, shape), rest.subList(1, rest.size()), body, places);
            }
        }
    }

    private List<Step> stepsMatching(Step pattern, FieldPath place, Obj body) {
        int declaredItems = place.in(body).items().size();
        if (pattern instanceof Step.Index index) {
            return index.position() < declaredItems ? List.of(pattern) : List.of();
        }
        if (!(pattern instanceof Step.Any)) {
            return pattern instanceof Step.Field && declaredItems > 0 ? List.of() : List.of(pattern);
        }
        Stream<Step> keys = Stream.concat(
                        place.in(body).fields().keySet().stream(), place.in(live).fields().keySet().stream())
                .distinct()
                .map(Step.Field::new);
        return Stream.concat(keys, IntStream.range(0, declaredItems).mapToObj(Step.Index::new))
                .toList();
    }
}
