package io.kubessa.run;

import io.kubessa.common.Json.Obj;
import java.util.List;
import java.util.function.Supplier;

/** The other plugin processes of this run. A resource that changes its provider is planned in one, and deleted in another. */
public interface OtherProviders {
    /** The function that they answer by. It is no part of the schema. */
    String DEPARTURE = "kubernetes:kubessa:departure";

    /** Each one's answer. The question is put into words only if there is someone to ask. */
    List<Obj> askAbout(Supplier<Obj> departure);
}
