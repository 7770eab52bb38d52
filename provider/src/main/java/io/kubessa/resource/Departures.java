package io.kubessa.resource;

import io.kubessa.common.Json.Obj;
import io.kubessa.plan.RestOfRun;
import io.kubessa.plan.SavedState;
import io.kubessa.planner.Planner;
import io.kubessa.run.OtherProviders;
import io.kubessa.run.ProviderContext;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Asks every provider of the run what it has to do with an object that is about to be deleted. */
public final class Departures {
    private final ProviderContext context;
    private final DepartureAnswers answers;
    private final OtherProviders otherProviders;

    public Departures(ProviderContext context, OtherProviders otherProviders) {
        this.context = context;
        this.otherProviders = otherProviders;
        answers = new DepartureAnswers(context, new Planner(context.cluster(), context.settings(), context.ledger()));
    }

    public RestOfRun restOfRun(Urn urn, SavedState saved) {
        Supplier<Obj> forOthers = () -> new DepartureQuestion(
                        urn, saved, context.cluster().id(), context.cluster().server())
                .toJson();
        return otherProviders.askAbout(forOthers).stream()
                .map(DepartureQuestion::answerOf)
                .reduce(answers.answerLocally(new DepartureQuestion(urn, saved, "", "")), RestOfRun::and);
    }

    /** Tells the Delete of another provider of this run what this one has to do with its object. */
    public Obj answer(Obj question) {
        return DepartureQuestion.answerToJson(
                context.rendersOnly()
                        ? new RestOfRun(
                                List.of(),
                                Set.of(),
                                Optional.empty(),
                                false,
                                false,
                                context.ledger().isUpdate())
                        : answers.answerAnotherProvider(DepartureQuestion.of(question)));
    }
}
