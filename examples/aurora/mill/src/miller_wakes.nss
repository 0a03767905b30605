void main()
{
    ActionMoveToObject(GetWaypointByTag("WP_LOFT"));
}
