package dev.vonk.app.ui;

/// A request that gets an HTTP error, and a sentence for the page to show.
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int status;

    Refusal(int status, String reason) {
        super(reason, null, false, false);
        this.status = status;
    }

    static Refusal notFound(String reason) {
        return new Refusal(404, reason);
    }
}
