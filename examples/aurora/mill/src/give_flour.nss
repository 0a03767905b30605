void main()
{
    CreateItemOnObject("flour", GetPCSpeaker());
}
