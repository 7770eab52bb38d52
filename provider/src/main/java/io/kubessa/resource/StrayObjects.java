package io.kubessa.resource;

import io.kubessa.common.Annotation;
import io.kubessa.common.Json.Obj;
import io.kubessa.common.ObjectRef;
import io.kubessa.common.UserError;
import io.kubessa.plan.DesiredObject;
import io.kubessa.report.Kubectl;
import io.kubessa.run.ProviderContext;
import io.kubessa.ssa.Holders;
import io.kubessa.support.Messages;
import io.kubessa.support.Metadata;
import io.kubessa.support.Urn;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds what a killed run left behind. A resource without a name of its own gets a new one in each run, so its next
 * Create would not meet the object that the last one made.
 */
final class StrayObjects {
    /** Among more objects than this, looking would cost more than the Create. */
    private static final int MOST_LISTED = 5000;

    private final ProviderContext context;
    private final Map<ObjectRef, CompletableFuture<List<Obj>>> listed = new ConcurrentHashMap<>();

    StrayObjects(ProviderContext context) {
        this.context = context;
    }

    void warnOfThoseBeside(DesiredObject desired, Urn urn, Messages messages) {
        if (!Annotation.AUTONAMED.isTrueOn(desired.inputs())
                || Metadata.NAMESPACE.in(desired.inputs()).isUnknown()) {
            return;
        }
        Optional<ObjectRef.Identity> replaced = context.ledger().savedObjectOf(urn);
        for (Obj object : objectsLike(desired.ref())) {
            ObjectRef ref = ObjectRef.of(object);
            if (!ref.name().equals(desired.ref().name())
                    && !replaced.equals(Optional.of(ref.identity()))
                    && !Metadata.isTerminating(object)
                    && Holders.markOf(urn, object).isPresent()) {
                messages.warn(ref
                        + " was made for this same resource by an earlier run. Unless this run replaces it, it is in no stack: that run was killed, or it was retained. To delete it: "
                        + Kubectl.delete(ref));
            }
        }
    }

    private List<Obj> objectsLike(ObjectRef ref) {
        var scope = new ObjectRef(ref.apiVersion(), ref.kind(), ref.namespace(), "");
        var mine = new CompletableFuture<List<Obj>>();
        CompletableFuture<List<Obj>> earlier = listed.putIfAbsent(scope, mine);
        if (earlier != null) {
            return earlier.join();
        }
        try {
            mine.complete(context.cluster().inventoryOfKind(scope, MOST_LISTED).objects());
        } catch (UserError e) {
            // The object's own plan meets the same error, and knows what to make of it.
        } finally {
            mine.complete(List.of());
        }
        return mine.join();
    }
}
