package io.kubessa.resource;

import static java.util.stream.Collectors.toSet;

import io.kubessa.common.GroupKind;
import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.kinds.Contents;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.SavedState;
import io.kubessa.ssa.Mark;
import io.kubessa.support.Urn;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a Delete asks every provider of the run, and its form between processes. No value of the object is in it.
 *
 * @param cluster the id of the object's cluster, or ""
 * @param server the address by which the asking provider reaches it
 */
record DepartureQuestion(Urn urn, SavedState saved, String cluster, String server) {
    Obj toJson() {
        return Obj.EMPTY
                .with("urn", urn.text())
                .with("object", Contents.outline(saved.object()))
                .with("manager", saved.manager())
                .with("mark", saved.mark().map(Mark::toString).orElse(""))
                .with("cluster", cluster)
                .with("server", server);
    }

    static DepartureQuestion of(Obj json) {
        var saved = SavedState.unwritten(
                json.get("object").asObj(),
                Obj.EMPTY,
                json.text("manager"),
                Mark.parse(json.text("mark")),
                json.text("cluster"));
        return new DepartureQuestion(new Urn(json.text("urn")), saved, json.text("cluster"), json.text("server"));
    }

    static Obj answerToJson(RestOfRun answer) {
        return Obj.EMPTY
                .with(
                        "declarers",
                        Json.array(answer.declarers().stream()
                                .map(declarer -> Obj.EMPTY
                                        .with("urn", declarer.urn().text())
                                        .with("hasIt", Json.of(declarer.alreadyHolds())))))
                .with(
                        "contents",
                        Json.array(answer.declaredContents().stream()
                                .map(id -> Json.array(Stream.of(
                                                id.groupKind().group(),
                                                id.groupKind().kind(),
                                                id.namespace(),
                                                id.name())
                                        .map(Json::of)))))
                .with("doubt", answer.successorDoubt().map(Json::of).orElse(Json.ABSENT))
                .with("managerInUse", Json.of(answer.managerInUse()))
                .with("isReplaced", Json.of(answer.isReplaced()))
                .with("isUpdate", Json.of(answer.isUpdate()));
    }

    static RestOfRun answerOf(Obj json) {
        return new RestOfRun(
                json.get("declarers").items().stream()
                        .map(declarer -> new RestOfRun.Declarer(new Urn(declarer.text("urn")), declarer.flag("hasIt")))
                        .toList(),
                json.get("contents").items().stream()
                        .map(id -> new ObjectRef.Identity(
                                new GroupKind(id.item(0).text(), id.item(1).text()),
                                id.item(2).text(),
                                id.item(3).text()))
                        .collect(toSet()),
                Optional.of(json.get("doubt")).filter(Json::isPresent).map(Json::text),
                json.flag("managerInUse"),
                json.flag("isReplaced"),
                json.flag("isUpdate"));
    }
}
