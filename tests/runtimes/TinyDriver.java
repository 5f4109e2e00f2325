import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.ResultSet;
import java.sql.Types;
import java.util.Properties;
import java.util.logging.Logger;

/** A JDBC driver whose every table has one number, which another jar gives. */
public class TinyDriver implements Driver {
    @Override
    public Connection connect(String url, Properties properties) {
        return fake(Connection.class);
    }

    private static <T> T fake(Class<T> type) {
        int[] rows = {1};
        return type.cast(Proxy.newProxyInstance(
                TinyDriver.class.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    Class<?> result = method.getReturnType();
                    switch (method.getName()) {
                        case "next":
                            return type == ResultSet.class && rows[0]-- > 0;
                        case "getColumnCount":
                            return 1;
                        case "getColumnType":
                            return Types.BIGINT;
                        case "isSigned":
                            return true;
                        case "getIdentifierQuoteString":
                            return "\"";
                        case "getLong":
                            return Long.valueOf(new String(TinyDriver.class.getResourceAsStream("/number").readAllBytes()));
                        default:
                            if (result.isInterface()) {
                                return fake(result);
                            }
                            return result == String.class ? "n" : result == int.class ? (Object) 0 : result == boolean.class ? false : null;
                    }
                }));
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith("jdbc:tiny:");
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getGlobal();
    }
}
