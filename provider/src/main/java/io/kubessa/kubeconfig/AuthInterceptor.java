package io.kubessa.kubeconfig;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Optional;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/** Puts the user's identity on each request, and repeats the request once if a 401 leads to a new credential. */
record AuthInterceptor(CredentialSource credentials, Headers impersonation, Optional<Tls> tls) implements Interceptor {
    @Override
    public Response intercept(Chain chain) throws IOException {
        Credential first = credentials.current();
        Response response = send(chain, first);
        if (response.code() != HttpURLConnection.HTTP_UNAUTHORIZED) {
            return response;
        }
        credentials.rejected(first);
        Credential second;
        try {
            second = credentials.current();
        } catch (RuntimeException e) {
            response.close();
            throw e;
        }
        if (second.equals(first)) {
            return response;
        }
        response.close();
        return send(chain, second);
    }

    private Response send(Chain chain, Credential credential) throws IOException {
        Headers.Builder headers = chain.request().headers().newBuilder().addAll(impersonation);
        if (!credential.authorization().isEmpty()) {
            headers.set("Authorization", credential.authorization());
        }
        Request request = chain.request().newBuilder().headers(headers.build()).build();
        return tls.map(secure -> secure.presenting(credential.certificate(), chain))
                .orElse(chain)
                .proceed(request);
    }
}
