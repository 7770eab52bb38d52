package io.kubessa.planner;

import io.kubessa.common.Annotation;
import io.kubessa.plan.DesiredObject;
import io.kubessa.settings.DriftPolicy;
import io.kubessa.settings.Setting;
import io.kubessa.settings.Settings;

/** What happens to a declared field whose live value is not the one that the apply would store. */
final class DriftRule {
    enum Action {
        APPLY,
        /** Warn, and apply the rest. */
        LEAVE,
        FAIL
    }

    /** Who changed the field. */
    enum ChangedBy {
        /** Nobody did, or another resource of this stack. */
        NONE,
        /** A person's tool; or the field is gone. */
        PERSON,
        MANAGER
    }

    private DriftRule() {}

    static Action decide(ChangedBy changedBy, boolean programChanged, boolean force, DriftPolicy policy) {
        if (force || changedBy == ChangedBy.NONE || (changedBy == ChangedBy.PERSON && policy == DriftPolicy.RESTORE)) {
            return Action.APPLY;
        }
        return programChanged ? Action.FAIL : Action.LEAVE;
    }

    static boolean isForced(DesiredObject desired, Settings settings) {
        return settings.isOn(Setting.ENABLE_PATCH_FORCE) || Annotation.PATCH_FORCE.isTrueOn(desired.inputs());
    }
}
