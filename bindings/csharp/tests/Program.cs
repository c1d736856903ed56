using System.Reflection;
using Giljabi.Tests;

// The argument is the file of shared cases. Every public method of the other classes is a test.
bool hasPassed = SharedCases.Run(args[0]);
foreach (Type suite in new[] { typeof(Features), typeof(Misuse), typeof(Garbage) })
{
    foreach (MethodInfo test in suite.GetMethods(BindingFlags.Public | BindingFlags.Static))
    {
        try
        {
            test.Invoke(null, null);
            Console.WriteLine($"ok: {test.Name}");
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"FAILED: {test.Name}\n{failure.InnerException}");
            hasPassed = false;
        }
    }
}
return hasPassed ? 0 : 1;
