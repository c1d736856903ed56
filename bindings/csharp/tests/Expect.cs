namespace Giljabi.Tests;

/// <summary>Assertions. The tests use no framework, so that they need nothing but the SDK.</summary>
internal static class Expect
{
    public static void Equal<T>(T actual, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(actual, expected))
        {
            throw new InvalidOperationException($"Expected {expected}, but got {actual}.");
        }
    }

    public static void True(bool condition) => Equal(condition, true);

    public static void Items<T>(ReadOnlySpan<T> actual, params T[] expected) =>
        Equal(string.Join(' ', actual.ToArray()), string.Join(' ', expected));

    public static T Throws<T>(Action action)
        where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"Expected a {typeof(T).Name}.");
    }

    public static void Fails(ErrorCode code, Action action) => Equal(Throws<GiljabiException>(action).Code, code);
}
