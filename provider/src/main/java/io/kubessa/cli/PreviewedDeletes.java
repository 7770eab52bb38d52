package io.kubessa.cli;

import io.kubessa.common.UserError;
import io.kubessa.release.UninstallForecast;
import io.kubessa.report.DeleteReport;
import io.kubessa.report.EngineEvents;
import io.kubessa.report.ObjectReport;
import io.kubessa.report.PlanSink;
import io.kubessa.report.PreviewJoin;
import io.kubessa.report.Reason;
import io.kubessa.resource.DeleteForecast;
import io.kubessa.run.ProviderContext;
import io.kubessa.state.StackResource;
import io.kubessa.support.Messages;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the cluster about a preview's deletes. The state is read only if there are any. Where in doubt, it is a delete. */
final class PreviewedDeletes implements PreviewJoin.Deletes {
    private final Supplier<SavedStack> reading;
    private final boolean ranOnKubessa;
    private final Messages messages;
    private @Nullable SavedStack stack;
    private @Nullable UserError unreadable;

    /** Another plugin than Kubessa deletes whatever it is told to. */
    PreviewedDeletes(Supplier<SavedStack> reading, boolean ranOnKubessa, Messages messages) {
        this.messages = messages;
        this.reading = reading;
        this.ranOnKubessa = ranOnKubessa;
    }

    @Override
    public List<ObjectReport> of(
            EngineEvents.State resource, List<EngineEvents.State> leaving, List<PlanSink.Entry> staying) {

        return asking(
                resource,
                (context, saved) -> new DeleteForecast(context, leaving)
                        .of(saved, staying).stream().toList(),
                doubt -> deleted(resource, doubt));
    }

    @Override
    public List<ObjectReport> ofRelease(
            EngineEvents.State resource,
            boolean deletesFirst,
            List<EngineEvents.State> leaving,
            List<PlanSink.Entry> staying) {
        return asking(
                resource,
                (context, saved) ->
                        new UninstallForecast(context, saved, staying, deletesFirst, messages).objects(leaving),
                doubt -> deleted(resource, doubt));
    }

    private static List<ObjectReport> deleted(EngineEvents.State resource, Reason doubt) {
        return List.of(DeleteReport.deleted(resource.urn(), resource.ref()).with(List.of(doubt)));
    }

    @Override
    public List<Reason> contentsOf(EngineEvents.State resource, List<EngineEvents.State> leaving) {
        return asking(resource, (context, saved) -> new DeleteForecast(context, leaving).contentsOf(saved), List::of);
    }

    private <T> T asking(
            EngineEvents.State resource,
            BiFunction<ProviderContext, StackResource, T> question,
            Function<Reason, T> inDoubt) {
        Function<String, T> unchecked = why -> inDoubt.apply(Reason.of(
                        Reason.Code.UNCHECKED,
                        "The cluster could not be asked who else holds it, or what goes with it.")
                .detailed("delete")
                .about(List.of(why)));
        if (!ranOnKubessa) {
            return unchecked.apply("Kubessa reached no cluster in this preview");
        }
        SavedStack state;
        try {
            state = stack();
        } catch (UserError e) {
            return unchecked.apply(Objects.toString(e.getMessage()));
        }
        try {
            StackResource saved = state.find(resource.urn(), resource.id())
                    .orElseThrow(() -> new UserError("the stack's state has changed since the preview"));
            ProviderContext context = state.providerOf(saved);
            return context.rendersOnly()
                    ? unchecked.apply("its provider only writes files")
                    : question.apply(context, saved);
        } catch (UserError e) {
            return unchecked.apply(state.masked(e));
        }
    }

    private synchronized SavedStack stack() {
        if (unreadable != null) {
            throw unreadable;
        }
        try {
            stack = stack == null ? reading.get() : stack;
            return stack;
        } catch (UserError e) {
            unreadable = e;
            throw e;
        }
    }
}
