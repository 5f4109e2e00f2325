package dev.vonk.exec.shuffle;

/// The blocks from the mappers `firstMapper..endMapper` for the reducers `firstReducer..endReducer`.
public record BlockRange(int firstMapper, int endMapper, int firstReducer, int endReducer) {
    public static BlockRange ofReducers(int first, int end) {
        return new BlockRange(0, Integer.MAX_VALUE, first, end);
    }
}
