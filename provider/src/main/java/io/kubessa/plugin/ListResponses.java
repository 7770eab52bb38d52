package io.kubessa.plugin;

import io.kubessa.common.Json.Obj;
import io.kubessa.resource.Lister;
import java.util.List;
import java.util.stream.Stream;
import pulumirpc.Provider.ListRequest;
import pulumirpc.Provider.ListResponse;

/** The messages that answer a List call. */
final class ListResponses {
    private ListResponses() {}

    static List<ListResponse> answer(ListRequest request, Obj query, Lister lister) {
        if (query.holdsUnknown()) {
            return List.of(ListResponse.newBuilder()
                    .setComputed(ListResponse.Computed.getDefaultInstance())
                    .build());
        }
        Lister.Found found = lister.list(
                request.getToken(), query, request.getLimit(), request.getPageSize(), request.getContinuationToken());
        Stream<ListResponse.Builder> results = found.objects().stream()
                .map(ref -> ListResponse.newBuilder()
                        .setResult(
                                ListResponse.Result.newBuilder().setId(ref.id()).setName(ref.name())));
        Stream<ListResponse.Builder> more = Stream.of(found.continuation())
                .filter(token -> !token.isEmpty())
                .map(token -> ListResponse.newBuilder()
                        .setContinuation(ListResponse.Continuation.newBuilder().setContinuationToken(token)));
        return Stream.concat(results, more).map(ListResponse.Builder::build).toList();
    }
}
