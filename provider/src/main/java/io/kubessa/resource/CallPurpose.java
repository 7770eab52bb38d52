package io.kubessa.resource;

import io.kubessa.run.RunLedger;

/** Why the engine makes a Diff, or a preview's Create or Update. It does not say, but only a step follows a Check. */
enum CallPurpose {
    /** To work out the resource's own step. */
    STEP,
    /** To show what a refresh found. The inputs are the saved ones, which the official plugin may have checked. */
    REFRESH,
    /** To ask whether the resource must go before something that it depends on is replaced. Its own Diff follows. */
    DEPENDENT,
    /** To leave the resource out, since something that it depends on has failed. */
    SKIPPED;

    static CallPurpose ofDiff(Resources.Call call, RunLedger ledger) {
        if (ledger.wasChecked(call.urn())) {
            return STEP;
        }
        return call.inputs().holdsUnknown() ? DEPENDENT : REFRESH;
    }

    static CallPurpose ofPreview(Resources.Call call, RunLedger ledger) {
        return ledger.wasChecked(call.urn()) ? STEP : SKIPPED;
    }
}
