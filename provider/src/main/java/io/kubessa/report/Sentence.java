package io.kubessa.report;

import io.kubessa.common.ObjectRef;
import io.kubessa.support.Messages;
import java.util.function.Consumer;

/** Text for the user, and whether it is shown as a warning. */
record Sentence(boolean warning, String text) {
    static Sentence info(String text) {
        return new Sentence(false, text);
    }

    static Sentence warning(String text) {
        return new Sentence(true, text);
    }

    void show(ObjectRef subject, Messages messages) {
        Consumer<String> log = warning ? messages::warn : messages::info;
        log.accept(subject + ": " + text);
    }
}
