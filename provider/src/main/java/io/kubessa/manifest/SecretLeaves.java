package io.kubessa.manifest;

import io.kubessa.common.Json;
import io.kubessa.common.Json.Obj;
import java.util.List;

/** Which parts of a manifest are marked as secret. */
final class SecretLeaves {
    private SecretLeaves() {}

    static Obj allButIdentity(Obj object) {
        Obj marked = eachLeaf(object).asObj();
        for (String key : List.of("apiVersion", "kind")) {
            marked = marked.with(key, object.get(key).plain());
        }
        Json metadata = object.get("metadata");
        return metadata.unwrapped() instanceof Obj ? marked.with("metadata", allButName(metadata)) : marked;
    }

    /** Metadata with a readable name and namespace, and every other value secret. */
    static Obj allButName(Json metadata) {
        return eachLeaf(metadata)
                .asObj()
                .with("name", metadata.get("name").plain())
                .with("namespace", metadata.get("namespace").plain());
    }

    static Json eachLeaf(Json value) {
        return value.plain()
                .rewrite(part -> part.isContainer() || part instanceof Json.Special ? part : Json.secret(part));
    }
}
