void main()
{
    CreateItemOnObject("grain_" + IntToString(d2()));
    CreateItemOnObject("mill_key");
}
